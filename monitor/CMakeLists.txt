kgtrain_layer(monitor PUBLIC cluster)
