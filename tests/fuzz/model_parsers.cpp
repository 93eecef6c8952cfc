#include <algorithm>

#include "base/io/utf8.h"
#include "hub/weights/safetensors.h"
#include "hub/weights/torch_file.h"
#include "tests/fuzz/parsers.h"
#include "text/tokenizers/added_tokens.h"
#include "text/tokenizers/byte_bpe.h"
#include "text/tokenizers/escapes.h"
#include "text/tokenizers/tokenizer_json.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr const char* kVocabulary = "samples/models/tiny-bart/vocab.json";
constexpr const char* kMerges = "samples/models/tiny-bart/merges.txt";
constexpr const char* kBpeTokenizer = "tests/fuzz/seeds/bpe-tokenizer.json";

template <StoredTensors (*List)(const File&)>
void read_weights(const fs::path& path) {
  const File file(path, File::Mode::kRead);
  for (const auto& [name, tensor] : List(file)) {
    require(tensor.begin >= 0 && tensor.end <= file.size(), "a tensor lies within its file");
    if (std::ranges::count(tensor.shape, 0) > 0) continue;
    std::int64_t elements = 1;
    for (const std::int64_t size : tensor.shape) elements *= size;
    std::vector<float> last(std::min<std::int64_t>(elements, 16));
    if (tensor.type == "F32" || tensor.type == "F16" || tensor.type == "BF16")
      read_elements(file, name, tensor, elements - std::ssize(last), last);
  }
}

// The readers hand the tokenizers only valid UTF-8.
std::string valid_text(const fs::path& file) {
  const std::string bytes = read_file(file);
  return bytes.substr(0, valid_utf8_prefix(bytes));
}

std::string round_trip(const Tokenizer& tokenizer, const std::string& text) {
  const TokenIds ids = tokenizer.encode(text);
  require(std::ranges::all_of(ids, [&](std::int64_t id) { return id >= 0 && id < tokenizer.size(); }),
          "ids are in the vocabulary");
  std::string decoded = tokenizer.decode(ids);
  require(valid_utf8_prefix(decoded) == decoded.size(), "decoded text is UTF-8");
  return decoded;
}

// A model can write any ids.
void decode_bytes_as_ids(const Tokenizer& tokenizer, const fs::path& file) {
  TokenIds ids;
  for (const unsigned char byte : read_file(file)) ids.push_back(byte * 3 - 1);
  const std::string text = tokenizer.decode(ids);
  require(valid_utf8_prefix(text) == text.size(), "any ids decode to UTF-8");
}

void use_byte_bpe(const fs::path& file) {
  static const auto kTokenizer =
      make_tokenizer(read_byte_bpe(in_checkout(kVocabulary), in_checkout(kMerges)));
  const std::string text = valid_text(file);
  require(round_trip(*kTokenizer, text) == text, "byte BPE loses nothing");
  decode_bytes_as_ids(*kTokenizer, file);
}

void use_sentence_piece(const fs::path& file) {
  static const auto kTokenizer = load_tokenizer(in_checkout("samples/models/tiny-t5"));
  const std::string text = valid_text(file);
  round_trip(*kTokenizer, text);
  require(on_one_line(unescaped(round_trip(*kTokenizer, escaped(*kTokenizer, text)))) == on_one_line(text),
          "escapes lose nothing");
  const std::string read = unescaped(text);
  require(valid_utf8_prefix(read) == read.size(), "any escapes give UTF-8");
  decode_bytes_as_ids(*kTokenizer, file);
}

void read_vocabulary(const fs::path& file) {
  write_bytes(file.parent_path() / "merges.txt", "");
  round_trip(*make_tokenizer(read_byte_bpe(file, file.parent_path() / "merges.txt")), "The café's dog");
}

void read_merges(const fs::path& file) {
  const std::string text = "The dog catches the ball in the café's garden.";
  require(round_trip(*make_tokenizer(read_byte_bpe(in_checkout(kVocabulary), file)), text) == text,
          "any merges lose nothing");
}

constexpr const char* kMixedText = " ab <H>  ba's 12\n<s>é ﬁ 猫";

void read_whole_tokenizer(const fs::path& file) {
  const auto tokenizer = make_tokenizer(read_tokenizer_json(file));
  round_trip(*tokenizer, kMixedText);
  decode_bytes_as_ids(*tokenizer, file);
}

void read_tokens_beside(const fs::path& file) {
  const bool is_config = read_file(file).find("added_tokens_decoder") != std::string::npos;
  write_bytes(file.parent_path() / "tokenizer_config.json", is_config ? read_file(file) : "{}");
  write_bytes(file.parent_path() / "added_tokens.json", is_config ? "{}" : read_file(file));
  TokenizerSteps steps = read_tokenizer_json(in_checkout(kBpeTokenizer));
  read_added_tokens_beside(file.parent_path(), steps);
  round_trip(*make_tokenizer(std::move(steps)), kMixedText);
}

}  // namespace

std::vector<Parser> model_parsers() {
  const std::vector<std::string> texts{"samples/demo/concepts.txt", "samples/demo/triples.txt"};
  return {
      {"safetensors", {"tests/fuzz/seeds/model.safetensors"}, read_weights<list_safetensors>},
      {"torch",
       {"tests/fuzz/seeds/zip.bin", "tests/fuzz/seeds/legacy.bin"},
       read_weights<list_torch_tensors>},
      {"byte_bpe", texts, use_byte_bpe},
      {"sentence_piece", texts, use_sentence_piece},
      {"vocabulary", {kVocabulary}, read_vocabulary},
      {"merges", {kMerges}, read_merges},
      {"tokenizer_json", {kBpeTokenizer, "tests/fuzz/seeds/unigram-tokenizer.json"}, read_whole_tokenizer},
      {"added_tokens",
       {"tests/fuzz/seeds/added_tokens.json", "tests/fuzz/seeds/tokenizer_config.json"},
       read_tokens_beside}};
}

}  // namespace kgtrain
