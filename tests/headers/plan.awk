# usage: awk -v bases='HEADER...' -f plan.awk HEADER..., in the include directory.
# Prints one line for each compilation: `BASE -include HEADER...`. Each header on a line includes those before it,
# directly or indirectly, so it sees no declaration that it would lack alone. BASE is the header to precompile: the last
# of `bases` that the headers include, or `-`.

function includes_header(header, target,    key, names, name_count, i) {
    key = header SUBSEP target
    if (!(key in is_included)) {
        is_included[key] = 0
        name_count = split(includes[header], names, " ")
        for (i = 1; i <= name_count; ++i) {
            if (names[i] == target || includes_header(names[i], target)) is_included[key] = 1
        }
    }
    return is_included[key]
}

function find_base(header,    i) {
    for (i = base_count; i >= 1; --i) {
        if (header == base_names[i] || includes_header(header, base_names[i])) return base_names[i]
    }
    return "-"
}

# Appends the headers that `header` includes to the chains, and then `header` itself.
function add_header(header,    names, name_count, i, base, chain) {
    if (header in is_added) return
    is_added[header] = 1
    name_count = split(includes[header], names, " ")
    for (i = 1; i <= name_count; ++i) add_header(names[i])
    base = find_base(header)
    for (chain = chain_count; chain >= 1; --chain) {
        if (chain_base[chain] == base && includes_header(header, chain_last[chain])) break
    }
    if (chain < 1) chain = ++chain_count
    chain_base[chain] = base
    chain_last[chain] = header
    chain_options[chain] = chain_options[chain] " -include " header
}

FNR == 1 { conditional_depth = 0 }
/^#if/ { ++conditional_depth }
/^#endif/ { --conditional_depth }
/^#include <beset\/.*\.hpp>/ && conditional_depth == 0 {
    includes[FILENAME] = includes[FILENAME] " " substr($2, 2, length($2) - 2)
}

END {
    base_count = split(bases, base_names, " ")
    for (argument_index = 1; argument_index < ARGC; ++argument_index) add_header(ARGV[argument_index])
    for (chain_index = 1; chain_index <= chain_count; ++chain_index) {
        print chain_base[chain_index] chain_options[chain_index]
    }
}
