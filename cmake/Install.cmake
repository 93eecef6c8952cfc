# The program finds its libraries where it was linked to them, without LD_LIBRARY_PATH.
set_target_properties(kgtrain PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)

# It looks for the rest in ../share/kgtrain (pipeline/shipped.h), so the build folder has that layout too.
install(TARGETS kgtrain DESTINATION bin)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/kgtrain)
foreach(folder configs samples)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/kgtrain/${folder} SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION share/kgtrain)
endforeach()
install(DIRECTORY docs DESTINATION share/kgtrain)
install(FILES README.md LICENSE CITATION.bib DESTINATION share/kgtrain)
