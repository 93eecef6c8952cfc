kgtrain_layer(launch HEADERS_OF hub PUBLIC pipeline PRIVATE CLI11::CLI11 OpenSSL::Crypto kgtrain::asio kgtrain::metis kgtrain::xxhash)
set_property(SOURCE commands/doctor_command.cpp version.cpp
             PROPERTY COMPILE_DEFINITIONS KGTRAIN_VERSION="${PROJECT_VERSION}")
string(JOIN ", " packages
       "oneDNN ${dnnl_VERSION}" "SentencePiece ${sentencepiece_package_VERSION}" "ICU ${ICU_VERSION}"
       "yaml-cpp ${yaml-cpp_VERSION}" "pugixml ${pugixml_VERSION}" "nlohmann_json ${nlohmann_json_VERSION}"
       "CLI11 ${CLI11_VERSION}" "fmt ${fmt_VERSION}" "libcurl ${CURL_VERSION_STRING}" "OpenSSL ${OPENSSL_VERSION}"
       "libarchive ${LibArchive_VERSION}" "zlib ${ZLIB_VERSION_STRING}" "libdeflate ${libdeflate_VERSION}")
set_property(SOURCE version.cpp APPEND PROPERTY COMPILE_DEFINITIONS KGTRAIN_PACKAGES="${packages}")

add_executable(kgtrain main.cpp)
target_link_libraries(kgtrain PRIVATE launch)
target_precompile_headers(kgtrain REUSE_FROM hub)
