# Runs the manual's program NAME in the executable SUITE, and compares its standard output with NAME.txt.
execute_process(COMMAND ${SUITE} "The manual program ${NAME} succeeds" --out ${NAME}.log
                OUTPUT_VARIABLE actual RESULT_VARIABLE status)
file(READ ${NAME}.log report)
if(NOT status EQUAL 0 OR NOT report MATCHES "All tests passed")
    message(FATAL_ERROR "The program exited with status ${status}:\n${actual}\n${report}")
endif()
file(READ ${NAME}.txt expected)
string(STRIP "${actual}" actual)
string(STRIP "${expected}" expected)
if(NOT expected STREQUAL "" AND NOT actual STREQUAL expected)
    message(FATAL_ERROR "The manual shows:\n${expected}\nThe program printed:\n${actual}")
endif()
