kgtrain_layer(hub PUBLIC kernels PRIVATE text)
kgtrain_precompile(hub ${kgtrain_tensor_headers})
