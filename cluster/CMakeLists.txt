kgtrain_layer(cluster PUBLIC kernels PRIVATE MPI::MPI_CXX kgtrain::asio)
