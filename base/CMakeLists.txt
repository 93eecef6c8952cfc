kgtrain_layer(base PRIVATE yaml-cpp::yaml-cpp CURL::libcurl ZLIB::ZLIB LibArchive::LibArchive kgtrain::xxhash)
