// Without -fPIC, a reference to an exported variable cannot be linked into a shared library.
int fmt_stub_value = 1;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

int get_fmt_stub_value() { return fmt_stub_value; }
