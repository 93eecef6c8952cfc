kgtrain_layer(text PUBLIC base PRIVATE kgtrain::sentencepiece ICU::uc ICU::i18n pugixml::pugixml)
