kgtrain_layer(text HEADERS_OF base PUBLIC base PRIVATE kgtrain::sentencepiece ICU::uc ICU::i18n pugixml::pugixml)
file(GLOB metrics CONFIGURE_DEPENDS metrics/*.cpp)
target_sources(text PRIVATE ${metrics})
