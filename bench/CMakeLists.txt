# Each source file is a program of that name.
add_custom_target(benchmarks DEPENDS kgtrain)
file(GLOB benchmarks CONFIGURE_DEPENDS *.cpp)
foreach(source ${benchmarks})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE trainer)
  add_dependencies(benchmarks ${name})
endforeach()
