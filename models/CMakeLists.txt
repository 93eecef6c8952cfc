kgtrain_layer(models HEADERS_OF kg_partition PUBLIC hub shards text)
