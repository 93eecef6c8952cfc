kgtrain_layer(kernels PUBLIC base torch PRIVATE DNNL::dnnl OpenMP::OpenMP_CXX)
