kgtrain_layer(models PUBLIC shards text)
