kgtrain_layer(text HEADERS_OF base PUBLIC base PRIVATE kgtrain::asio kgtrain::sentencepiece ICU::uc ICU::i18n pugixml::pugixml)
