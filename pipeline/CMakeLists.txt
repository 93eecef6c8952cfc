kgtrain_layer(pipeline HEADERS_OF hub PUBLIC trainer)
set_property(SOURCE run_command.cpp PROPERTY COMPILE_DEFINITIONS KGTRAIN_VERSION="${PROJECT_VERSION}")
