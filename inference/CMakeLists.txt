kgtrain_layer(inference HEADERS_OF hub PUBLIC models kg_partition)
