kgtrain_layer(launch PUBLIC trainer PRIVATE CLI11::CLI11)
