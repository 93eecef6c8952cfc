#include "text/tokenizers/tokenizer_json.h"

#include <fmt/format.h>

#include "base/io/json_input.h"
#include "text/tokenizers/added_tokens.h"
#include "text/tokenizers/bpe.h"
#include "text/tokenizers/decoders.h"
#include "text/tokenizers/normalisers.h"
#include "text/tokenizers/pre_tokenizers.h"
#include "text/tokenizers/unigram.h"

namespace kgtrain {
namespace {

// Older files have "left right" for ["left", "right"].
std::pair<std::string, std::string> merge_of(const TokenizerPart& merge) {
  if (merge.json().is_string()) {
    const std::string text = merge.text();
    const std::size_t space = text.find(' ');
    if (space != std::string::npos) return {text.substr(0, space), text.substr(space + 1)};
  } else if (const std::vector<TokenizerPart> pair = merge.items(); pair.size() == 2) {
    return {pair[0].text(), pair[1].text()};
  }
  merge.reject("is not two tokens");
}

Bpe read_bpe(const TokenizerPart& part, const std::shared_ptr<TokenTable>& tokens) {
  if (!part["dropout"].is_null() && part["dropout"].number() != 0) part["dropout"].unsupported("BPE dropout");
  for (const char* key : {"continuing_subword_prefix", "end_of_word_suffix"}) {
    if (!part[key].text("").empty()) part[key].unsupported(fmt::format("BPE with a {}", key));
  }
  for (const char* key : {"vocab", "merges"}) {
    if (part[key].is_null()) part[key].reject("is missing");
  }
  for (const auto& [token, id] : part["vocab"].members()) {
    if (!tokens->add(token, id.whole_number())) id.reject("is another token's id too");
  }
  tokens->close_subwords();
  Bpe::Options options{.fuse_unknown = part["fuse_unk"].flag(false),
                       .byte_fallback = part["byte_fallback"].flag(false),
                       .whole_words_first = part["ignore_merges"].flag(false)};
  if (const TokenizerPart unknown = part["unk_token"]; !unknown.is_null()) {
    options.unknown = tokens->find(unknown.text());
    if (!options.unknown) unknown.reject("is not in the vocabulary");
  }
  Bpe model(tokens, options);
  for (const TokenizerPart& merge : part["merges"].items()) {
    const auto [left, right] = merge_of(merge);
    if (!model.add_merge(left, right)) merge.reject("has tokens that are not in the vocabulary");
  }
  return model;
}

Unigram read_unigram(const TokenizerPart& part, const std::shared_ptr<TokenTable>& tokens) {
  std::vector<double> scores;
  for (const TokenizerPart& entry : part["vocab"].items()) {
    const std::vector<TokenizerPart> pair = entry.items();
    if (pair.size() != 2) entry.reject("is not a token and its score");
    tokens->add(pair[0].text(), static_cast<int>(scores.size()));
    scores.push_back(pair[1].number());
  }
  tokens->close_subwords();
  const int unknown = part["unk_id"].whole_number();
  if (unknown >= std::ssize(scores)) part["unk_id"].reject("is not in the vocabulary");
  return {tokens, scores, unknown, part["byte_fallback"].flag(false)};
}

SubwordModel read_subword_model(const TokenizerPart& part, const std::shared_ptr<TokenTable>& tokens) {
  // The first files named no type.
  std::optional<std::string> by_its_keys;
  if (!part["merges"].is_null()) by_its_keys = "BPE";
  if (part["vocab"].json().is_array()) by_its_keys = "Unigram";
  const std::string type = part["type"].text(by_its_keys);
  if (type == "BPE") return read_bpe(part, tokens);
  if (type == "Unigram") return read_unigram(part, tokens);
  part.unsupported(fmt::format("the model '{}'", type));
}

// Of the post-processors, only a template can open a decoder's text.
TokenIds read_opening_tokens(const TokenizerPart& processor) {
  TokenIds ids;
  if (processor.is_null()) return ids;
  for (const TokenizerPart& inner : processor["processors"].items())
    std::ranges::copy(read_opening_tokens(inner), std::back_inserter(ids));
  for (const TokenizerPart& piece : processor["single"].items()) {
    if (piece["SpecialToken"].is_null()) break;
    for (const TokenizerPart& id :
         processor["special_tokens"][piece["SpecialToken"]["id"].text()]["ids"].items())
      ids.push_back(id.whole_number());
  }
  return ids;
}

}  // namespace

TokenizerSteps read_tokenizer_json(const std::filesystem::path& file) {
  const nlohmann::json json = read_json_object(file);
  const TokenizerPart root(file, json);
  TokenizerSteps steps;
  steps.model = read_subword_model(root["model"], steps.tokens);
  if (!root["normalizer"].is_null()) steps.normaliser = read_normaliser(root["normalizer"]);
  if (!root["pre_tokenizer"].is_null()) steps.pre_tokenizer = read_pre_tokenizer(root["pre_tokenizer"]);
  steps.decoder = read_decoder(root["decoder"]);
  read_added_tokens(root["added_tokens"], steps);
  steps.opening_tokens = read_opening_tokens(root["post_processor"]);
  for (const std::int64_t id : steps.opening_tokens) {
    if (id >= steps.tokens->size())
      root["post_processor"].reject("has a token that is not in the vocabulary");
  }
  return steps;
}

}  // namespace kgtrain
