#!/usr/bin/env bash
# usage: run.sh BUILD_DIRECTORY OUTPUT_DIRECTORY
# Consumes beset in each supported way. The command must already be built in BUILD_DIRECTORY.
set -euo pipefail
script_directory=$(cd "$(dirname "$0")" && pwd)
root=$script_directory/../..
build_directory=$1 output_directory=$2
rm -rf "$output_directory"
mkdir -p "$output_directory/poisoned_headers/fmt" "$output_directory/poisoned_headers/nlohmann"
cd "$output_directory"

# `./run` installs Ninja and not make, so where there is Ninja nothing may depend on make.
if [[ -z ${CMAKE_GENERATOR:-} ]] && command -v ninja >/dev/null; then
    mkdir no_make
    for name in make gmake; do ln -s "$(type -P false)" no_make/$name; done
    export CMAKE_GENERATOR=Ninja PATH=$output_directory/no_make:$PATH
fi

# The core must not include fmt or JSON, even where they are installed.
for header in fmt/core.h fmt/format.h nlohmann/json.hpp; do
    echo "#error the core included $header" >poisoned_headers/$header
done
strict_flags=(-Wall -Wextra -Wconversion -Wshadow -Werror -fno-exceptions -fno-rtti)
core_flags=("${strict_flags[@]}" "-I$output_directory/poisoned_headers")

test_with_cmake() {
    echo "consumer: $1"
    cmake -S "$script_directory" -B "$1" -DMETHOD="$1" -DBESET_LOCATION="$2" -DCMAKE_CXX_FLAGS="${*:3}" \
        --log-level=WARNING >/dev/null
    cmake --build "$1" >/dev/null
    "$1/consumer"
    diff <(find "$1" -name '*beset_compiled.a') /dev/null
}

# test_with_compiler METHOD ARGUMENT...: the arguments include the sources.
test_with_compiler() {
    echo "consumer: $1"
    "${CXX:-c++}" -std=c++20 "${core_flags[@]}" "${@:2}" -o consumer
    ./consumer
}

require_text() {
    grep -qF -- "$2" "$1" || { echo "$1 does not contain '$2'" && exit 1; }
}

test_command() {
    echo "command: $1"
    local output
    output=$(printf 'rules srd52\ncase works\nadd ana\napply ana prone\nshow ana => has=prone\n' | "$2" run -)
    [[ $output == *"1 passed, 0 failed" ]]
}

cmake --install "$build_directory" --prefix "$output_directory/installed" >/dev/null
mv installed moved
test_with_cmake find_package "$output_directory/moved" "${strict_flags[@]}"
echo "consumer: find_package, with beset::compiled"
cmake --build find_package --target compiled_consumer >/dev/null
find_package/compiled_consumer
for query in cflags libs; do
    PKG_CONFIG_LIBDIR=moved/share/pkgconfig pkg-config --$query beset >$query
    require_text $query -pthread
done
# shellcheck disable=SC2046  # The flags are separate words.
test_with_compiler pkg-config "$script_directory/minimal.cpp" $(cat cflags libs)
test_with_compiler -I "-I$root/include" "$script_directory"/{main,second}.cpp
test_with_cmake add_subdirectory "$root" "${core_flags[@]}"

# A repository of the files in the working tree, including uncommitted changes.
git init --quiet --initial-branch=main repository
cp -R "$root"/{CMakeLists.txt,cmake,include,src} repository
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m Copy
test_with_cmake FetchContent "file://$output_directory/repository" "${core_flags[@]}"

echo "consumer: an optimised file instantiates no engine under BESET_COMPILED"
"${CXX:-c++}" -std=c++20 -O1 "${core_flags[@]}" "-I$root/include" -DBESET_COMPILED -c "$script_directory/compiled.cpp"
nm -C compiled.o >symbols
require_text symbols run_jobs
if grep -E ' [TtWw] .*(run_jobs|StepInterpreter|EffectFold|Expressions)<' symbols; then
    echo "compiled.o defines the functions above: add their caller to detail/systems/instantiations.hpp" && exit 1
fi

echo "consumer: a shared library, with fmt fetched"
cmake -S "$script_directory/plugin" -B plugin -DBESET_LOCATION="$root" -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON \
    -DFETCHCONTENT_SOURCE_DIR_FMT="$script_directory/fmt_stub" --log-level=WARNING >/dev/null
cmake --build plugin >/dev/null
cmake --install plugin --prefix "$output_directory/plugin_prefix" >/dev/null
diff <(find plugin_prefix -name '*fmt*' -o -name '*beset*') /dev/null

echo "consumer: threads that cannot be started"
build_thread_limit() {
    "${CXX:-c++}" -std=c++20 "${core_flags[@]}" "-I$root/include" "$1" "$script_directory/thread_limit.cpp" \
        -o thread_limit
}
build_thread_limit -DBESET_NO_THREADS
./thread_limit >expected_tally
build_thread_limit -pthread
./thread_limit | diff - expected_tally
if [[ $OSTYPE == linux* ]]; then
    # In KiB: address space for a few stacks of 8 MiB, then for no stack of 1 GiB.
    for stack_size in 8192 1048576; do
        (ulimit -S -s $stack_size -v 200000 && ./thread_limit) | diff - expected_tally
    done
fi

test_command installed moved/bin/beset
cpack --config "$build_directory/CPackConfig.cmake" -B package >/dev/null
tar -xf package/beset-*.tar.gz
test_command packaged ./beset-*/bin/beset
for copyright_holder in "University of Cincinnati" "Niels Lohmann" "Victor Zverovich"; do
    require_text beset-*/share/doc/beset/THIRD_PARTY_NOTICES.md "$copyright_holder"
done
