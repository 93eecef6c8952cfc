add_library(kgtrain_options INTERFACE)
target_include_directories(kgtrain_options INTERFACE ${PROJECT_SOURCE_DIR})
# Designated initialisers leave out members on purpose.
set(warnings -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
# In a unity build GCC takes every source file for a header.
list(APPEND warnings -Wno-subobject-linkage)
if(KGTRAIN_WARNINGS_AS_ERRORS)
  list(APPEND warnings -Werror)
endif()
target_compile_options(kgtrain_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
target_link_libraries(kgtrain_options INTERFACE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

# Reading these takes most of a file's time, so each set is precompiled once.
set(kgtrain_common_headers <algorithm> <chrono> <filesystem> <functional> <map> <memory> <set> <thread> <fmt/format.h>
                           <fmt/ranges.h> <nlohmann/json.hpp>)
set(kgtrain_tensor_headers ${kgtrain_common_headers} <ATen/core/Tensor.h> <ATen/ops/empty.h>)
function(kgtrain_precompile target)
  list(TRANSFORM ARGN REPLACE "<(.*)>" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
  target_precompile_headers(${target} PRIVATE ${ARGN})
endfunction()

# Compiles the .cpp files of each folder as one, so that they share their instances of fmt's, JSON's and LibTorch's
# templates. Names that are private to a file must therefore differ within a folder.
function(kgtrain_compile_by_folder target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  # Relative includes let checkouts share ccache's results.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KGTRAIN_UNITY_BUILD} UNITY_BUILD_MODE GROUP
                                             UNITY_BUILD_RELOCATABLE ON)
endfunction()

# kgtrain_layer(NAME [HEADERS_OF layer] [PUBLIC lib...] [PRIVATE lib...]): the library of every .cpp file below the folder,
# which may use the precompiled headers of another whose compile definitions it has too.
# Files in its cuda/ folder join a CUDA build, and those in no_cuda/ take their place otherwise. So it is with
# x86/ and no_x86/.
function(kgtrain_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADERS_OF" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.cu)
  if(KGTRAIN_CUDA)
    list(FILTER sources EXCLUDE REGEX "^no_cuda/")
  else()
    list(FILTER sources EXCLUDE REGEX "^cuda/")
  endif()
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(FILTER sources EXCLUDE REGEX "/no_x86/")
  else()
    list(FILTER sources EXCLUDE REGEX "/x86/")
  endif()
  list(REMOVE_ITEM sources main.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC kgtrain_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  kgtrain_compile_by_folder(${name})
  if(arg_HEADERS_OF)
    target_precompile_headers(${name} REUSE_FROM ${arg_HEADERS_OF})
  endif()
endfunction()
