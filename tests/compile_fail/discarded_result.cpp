// expect: nodiscard
#include <beset/base/result.hpp>

#pragma GCC diagnostic error "-Wunused-result"

beset::Result<> run_command();

void discard_result() { run_command(); }
