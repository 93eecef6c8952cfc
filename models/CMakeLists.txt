kgtrain_layer(models PUBLIC shards text)
# shards/ has a type of the same name.
set_source_files_properties(safetensors.cpp stored_tensor.cpp torch_file.cpp weight_file.cpp PROPERTIES
                            COMPILE_DEFINITIONS StoredTensor=PublishedTensor)
