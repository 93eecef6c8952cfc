kgtrain_layer(kg_partition PUBLIC shards text PRIVATE kgtrain::metis)
