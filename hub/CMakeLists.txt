kgtrain_layer(hub PUBLIC kernels)
kgtrain_precompile(hub ${kgtrain_tensor_headers})
