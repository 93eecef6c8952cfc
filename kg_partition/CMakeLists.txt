kgtrain_layer(kg_partition PUBLIC shards text PRIVATE kgtrain::metis)
kgtrain_precompile(kg_partition ${kgtrain_tensor_headers})
