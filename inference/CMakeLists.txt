kgtrain_layer(inference HEADERS_OF kg_partition PUBLIC models kg_partition)
