kgtrain_layer(models HEADERS_OF hub PUBLIC hub shards text)
