#include "text/tokenizers/byte_bpe.h"

#include <fmt/format.h>

#include "base/io/json_input.h"
#include "base/io/text_input.h"
#include "text/tokenizers/bpe.h"
#include "text/tokenizers/byte_level.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr const char* kRemedy = "use the vocab.json and merges.txt that were published together";

void read_vocab_json(const std::filesystem::path& file, TokenTable& tokens) {
  const nlohmann::json vocabulary = read_json_object(file);
  for (const auto& [token, id] : vocabulary.items()) {
    if (!id.is_number_unsigned() || id >= TokenTable::kIdLimit) {
      throw InputError(
          {{file}, fmt::format("the id of '{}' is not in 0..{}", token, TokenTable::kIdLimit - 1), kRemedy});
    }
    if (!tokens.add(token, id.get<int>()))
      throw InputError({{file}, fmt::format("the id of '{}' is another token's too", token), kRemedy});
  }
  tokens.close_subwords();
  for (int byte = 0; byte < 256; ++byte) {
    if (!tokens.find(visible_bytes(std::string(1, static_cast<char>(byte)))))
      throw InputError({{file}, fmt::format("no token for byte {}", byte), kRemedy});
  }
  for (const char* special : {"<s>", "<pad>", "</s>", "<unk>", "<mask>"}) {
    if (const std::optional<int> id = tokens.find(special)) tokens.make_special(*id);
  }
}

void read_merges_txt(const std::filesystem::path& file, Bpe& model) {
  LineReader lines(file);
  for (std::string line; lines.next(line);) {
    if (line.empty() || (lines.location().line == 1 && line.starts_with("#version"))) continue;
    const std::vector<std::string_view> parts = split_words(line);
    if (parts.size() != 2) throw InputError({lines.location(), "a merge needs two tokens", kRemedy});
    if (!model.add_merge(parts[0], parts[1]))
      throw InputError({lines.location(), "this merge's tokens are not in the vocabulary", kRemedy});
  }
}

}  // namespace

TokenizerSteps read_byte_bpe(const std::filesystem::path& vocabulary, const std::filesystem::path& merges) {
  TokenizerSteps steps{.pre_tokenizer = ByteLevelWords{}, .decoder = decode_byte_level};
  read_vocab_json(vocabulary, *steps.tokens);
  Bpe model(steps.tokens, {});
  read_merges_txt(merges, model);
  steps.model = std::move(model);
  return steps;
}

}  // namespace kgtrain
