execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only -I${INCLUDE} ${SOURCE}
                RESULT_VARIABLE status ERROR_VARIABLE message)
if(status EQUAL 0)
    message(FATAL_ERROR "${SOURCE} compiled")
endif()

# Compilers quote the source, where the name is too. Only their own words count.
string(REGEX REPLACE "\n[ 0-9]* \\| [^\n]*" "" said "${message}")
file(STRINGS ${SOURCE} expected REGEX "^// expect: ")
string(REPLACE "// expect: " "" expected "${expected}")
if(NOT expected OR NOT said MATCHES "${expected}")
    message(FATAL_ERROR "The error does not match `${expected}`:\n${message}")
endif()
