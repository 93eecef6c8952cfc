kgtrain_layer(models PUBLIC shards text PRIVATE LibArchive::LibArchive)
