kgtrain_layer(base PRIVATE yaml-cpp::yaml-cpp CURL::libcurl OpenSSL::Crypto ZLIB::ZLIB LibArchive::LibArchive ICU::uc
                   kgtrain::xxhash)
kgtrain_precompile(base ${kgtrain_common_headers})
