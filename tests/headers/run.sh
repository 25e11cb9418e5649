#!/usr/bin/env bash
# usage: run.sh OUTPUT_DIRECTORY JOB_COUNT CLANG MINGW
# Compiles the headers with the options and macros that games use. A missing compiler is skipped with a message.
set -euo pipefail
script_directory=$(cd "$(dirname "$0")" && pwd)
root=$script_directory/../..
output_directory=$1 job_count=$2 clang=$3 mingw=$4 cxx=${CXX:-c++}
rm -rf "$output_directory"
mkdir -p "$output_directory/third_party"
cd "$output_directory"

flags=(-std=c++20 -Wall -Wextra -Wconversion -Wshadow -Werror -fno-exceptions -fno-rtti "-I$root/include")
(cd "$root/include" && find beset -name '*.hpp' | sort) >headers
has_compiler() { command -v "$1" >/dev/null || ! echo "headers: skipped, because $1 is missing"; }

echo "headers: the include layers"
"$script_directory/check_layers.sh"

# Every header but the Catch2 matchers. Other libraries' headers come before the macros, which they need not survive.
grep -v catch2 headers | sed 's/.*/#include <&>/' >beset_headers.hpp
grep -v catch2 headers | (cd "$root/include" && xargs grep -ho '^#include <.*>') | grep -v '<beset/' | sort -u |
    awk '{ print "#if __has_include(" $2 ")\n" $0 "\n#endif" }' >external_headers.hpp
cat >all.cpp <<END
#include "external_headers.hpp"
#include "$script_directory/hostile_macros.hpp"
#include "beset_headers.hpp"
END

echo "headers: all together under hostile macros, linked twice into one program"
link_twice() {
    "$@" "${flags[@]}" -DFMT_HEADER_ONLY -c all.cpp -o all.o
    cp all.o all_copy.o
    echo 'int main() {}' >main.cpp
    "$1" main.cpp all.o all_copy.o -o linked
}
if has_compiler "$clang"; then
    link_twice "$clang" -fconstexpr-steps=250000
    "$cxx" "${flags[@]}" -fsyntax-only all.cpp
else
    link_twice "$cxx"
fi

if has_compiler "$mingw"; then
    echo "headers: all together after windows.h, with an example"
    for library in fmt nlohmann; do ln -s "/usr/include/$library" third_party/; done
    printf '#include <windows.h>\n#include "beset_headers.hpp"\n#include "%s"\n' "$root/examples/demo.cpp" >windows.cpp
    "$mingw" "${flags[@]}" -isystem third_party -fsyntax-only windows.cpp
fi

echo "headers: each of $(wc -l <headers) alone"
# Headers that many others include, from the smallest to the largest. The list affects only the running time.
bases=(beset/base/result.hpp beset/rules/definition.hpp beset/play/system.hpp beset/detail/engine/step_interpreter.hpp
    beset/detail/script/call.hpp beset/detail/json/document.hpp beset/json/save.hpp)
(cd "$root/include" && xargs awk -v bases="${bases[*]}" -f "$script_directory/plan.awk") <headers >plan
for base in $(cut -d ' ' -f 1 plan | sort -u); do
    : >base.hpp
    [[ $base == - ]] || echo "#include <$base>" >base.hpp
    "$cxx" "${flags[@]}" -x c++-header base.hpp -o base.hpp.gch
    awk -v base="$base" '$1 == base' plan | cut -d ' ' -f 2- |
        xargs -P "$job_count" -L 1 "$cxx" "${flags[@]}" -fsyntax-only -x c++ /dev/null -include base.hpp
done
rm base.hpp.gch
