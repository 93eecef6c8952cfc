# HDF5's definitions rule out the shared precompiled header.
kgtrain_layer(shards PUBLIC cluster PRIVATE text HDF5::HDF5 MPI::MPI_CXX ZLIB::ZLIB libdeflate::libdeflate_shared)
kgtrain_precompile(shards ${kgtrain_tensor_headers})
