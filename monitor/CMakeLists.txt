kgtrain_layer(monitor HEADERS_OF hub PUBLIC shards PRIVATE kgtrain::asio)

# Each file of pages/ becomes a string literal that pages.cpp includes.
file(GLOB pages CONFIGURE_DEPENDS pages/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page ${pages})
  cmake_path(GET page FILENAME name)
  file(READ ${page} text)
  file(CONFIGURE OUTPUT literals/${name}.inc CONTENT "R\"page(@text@)page\"" @ONLY)
endforeach()
target_include_directories(monitor PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
