kgtrain_layer(kg_partition HEADERS_OF hub PUBLIC shards text PRIVATE kgtrain::metis)
