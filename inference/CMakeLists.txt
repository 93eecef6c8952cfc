kgtrain_layer(inference PUBLIC models kg_partition)
