kgtrain_layer(text HEADERS_OF base PUBLIC base PRIVATE kgtrain::sentencepiece ICU::uc ICU::i18n pugixml::pugixml)
