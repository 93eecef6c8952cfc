kgtrain_layer(pipeline HEADERS_OF kg_partition PUBLIC trainer)
set_property(SOURCE run_command.cpp PROPERTY COMPILE_DEFINITIONS KGTRAIN_VERSION="${PROJECT_VERSION}")
