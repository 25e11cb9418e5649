// Pulls the object file of the fmt stub into a shared library.
int get_fmt_stub_value();

int get_plugin_value() { return get_fmt_stub_value(); }
