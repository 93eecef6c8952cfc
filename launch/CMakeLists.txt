kgtrain_layer(launch HEADERS_OF kg_partition PUBLIC trainer PRIVATE CLI11::CLI11)
set_property(SOURCE command_line.cpp doctor_command.cpp run_command.cpp
             PROPERTY COMPILE_DEFINITIONS KGTRAIN_VERSION="${PROJECT_VERSION}")
get_target_property(sources launch SOURCES)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
set_property(TARGET launch PROPERTY SOURCES ${sources})

add_executable(kgtrain main.cpp)
target_link_libraries(kgtrain PRIVATE launch)
install(TARGETS kgtrain)
