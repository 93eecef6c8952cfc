kgtrain_layer(trainer PUBLIC inference monitor)
