kgtrain_layer(trainer HEADERS_OF kg_partition PUBLIC inference monitor)
