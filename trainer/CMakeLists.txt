kgtrain_layer(trainer HEADERS_OF hub PUBLIC inference monitor)
