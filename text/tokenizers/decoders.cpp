#include "text/tokenizers/decoders.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "base/io/utf8.h"
#include "text/tokenizers/byte_level.h"
#include "text/tokenizers/metaspace.h"
#include "text/tokenizers/text_pattern.h"

namespace kgtrain {
namespace {

using TokenTexts = std::vector<std::string>;

Decoder joined_by(const char* separator) {
  return [separator](const TokenTexts& tokens) {
    return TokenTexts{fmt::to_string(fmt::join(tokens, separator))};
  };
}

// Of a token such as <0xE2>.
std::optional<char> byte_of_token(const std::string& token) {
  unsigned char byte = 0;
  if (token.size() != 6 || !token.starts_with("<0x") || !token.ends_with('>') ||
      std::from_chars(&token[3], &token[5], byte, 16).ptr != &token[5]) {
    return std::nullopt;
  }
  return static_cast<char>(byte);
}

TokenTexts decode_byte_tokens(const TokenTexts& tokens) {
  TokenTexts texts;
  std::string bytes;
  const auto end_run = [&] {
    if (valid_utf8_prefix(bytes) < bytes.size()) {
      texts.insert(texts.end(), bytes.size(), "\uFFFD");
    } else if (!bytes.empty()) {
      texts.push_back(bytes);
    }
    bytes.clear();
  };
  for (const std::string& token : tokens) {
    if (const std::optional<char> byte = byte_of_token(token)) {
      bytes += *byte;
    } else {
      end_run();
      texts.push_back(token);
    }
  }
  end_run();
  return texts;
}

Decoder restore_spaces(const Metaspace& space) {
  return [mark = literal_pattern(space.mark),
          first = space.prepend == Metaspace::Prepend::kNever ? " " : ""](TokenTexts tokens) {
    for (std::string& token : tokens) token = replaced(token, mark, &token == &tokens.front() ? first : " ");
    return tokens;
  };
}

Decoder strip_tokens(const TokenizerPart& part) {
  return [content = part["content"].text(), start = part["start"].whole_number(),
          stop = part["stop"].whole_number()](TokenTexts tokens) {
    for (std::string& token : tokens) {
      for (int i = 0; i < start && token.starts_with(content); ++i) token.erase(0, content.size());
      for (int i = 0; i < stop && token.ends_with(content); ++i) token.resize(token.size() - content.size());
    }
    return tokens;
  };
}

Decoder decoders_in_turn(const TokenizerPart& list) {
  std::vector<Decoder> steps;
  for (const TokenizerPart& item : list.items()) steps.push_back(read_decoder(item));
  return [steps = std::move(steps)](TokenTexts tokens) {
    for (const Decoder& step : steps) tokens = step(std::move(tokens));
    return tokens;
  };
}

}  // namespace

Decoder read_decoder(const TokenizerPart& part) {
  if (part.is_null()) return joined_by(" ");
  const std::string type = part["type"].text();
  if (type == "Sequence") return decoders_in_turn(part["decoders"]);
  if (type == "ByteLevel") return decode_byte_level;
  if (type == "ByteFallback") return decode_byte_tokens;
  if (type == "Metaspace") return restore_spaces(Metaspace(part));
  if (type == "Fuse") return joined_by("");
  if (type == "Strip") return strip_tokens(part);
  if (type == "Replace") {
    return [pattern = read_pattern(part["pattern"]), content = part["content"].text()](TokenTexts tokens) {
      for (std::string& token : tokens) token = replaced(token, pattern, content);
      return tokens;
    };
  }
  part.unsupported(fmt::format("the decoder '{}'", type));
}

}  // namespace kgtrain
