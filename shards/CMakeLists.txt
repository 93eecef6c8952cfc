kgtrain_layer(shards HEADERS_OF hub PUBLIC cluster PRIVATE HDF5::HDF5 MPI::MPI_CXX ZLIB::ZLIB libdeflate::libdeflate_shared)
