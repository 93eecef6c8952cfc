#include "text/rdf/iri.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <vector>

#include "base/io/utf8.h"
#include "text/tables/fields.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::size_t kAbsent = std::string_view::npos;

// Each part has its own punctuation, so that together they are the IRI.
struct IriParts {
  explicit IriParts(std::string_view iri) {
    const auto take = [&](std::size_t length) {
      const std::string_view part = iri.substr(0, length);
      iri.remove_prefix(part.size());
      return part;
    };
    if (has_scheme(iri)) scheme = take(iri.find(':') + 1);
    if (iri.starts_with("//")) authority = take(iri.find_first_of("/?#", 2));
    path = take(iri.find_first_of("?#"));
    query = take(iri.find('#'));
    fragment = iri;
  }

  std::string_view scheme, authority, path, query, fragment;
};

std::string without_dot_segments(std::string_view path) {
  std::string result;
  while (!path.empty()) {
    const std::string_view segment = path.substr(0, path.find('/', 1));
    path.remove_prefix(segment.size());
    if (segment == "." || segment == "..") {
      path.remove_prefix(path.empty() ? 0 : 1);
    } else if (segment == "/." || segment == "/..") {
      if (segment == "/..") result.resize(result.find('/') == kAbsent ? 0 : result.rfind('/'));
      if (path.empty()) result += '/';
    } else {
      result += segment;
    }
  }
  return result;
}

// What follows a namespace is a title, which may have slashes. It starts with a capital or a digit, so a word
// in lower case before it is a folder.
std::string_view title_in(std::string_view rest) {
  while (rest.find('/') != kAbsent && (rest[0] == '/' || (rest[0] >= 'a' && rest[0] <= 'z')))
    rest.remove_prefix(rest.find('/') + 1);
  return rest;
}

// Of DBpedia, YAGO and wikis; 0 for any other.
std::size_t known_namespace_size(std::string_view iri) {
  for (const std::string_view marker : {"/resource/", "/wiki/"}) {
    if (const std::size_t start = iri.find(marker); start != kAbsent) return start + marker.size();
  }
  return 0;
}

// The last segment, from any before it that is plainly a title of several words.
std::string_view last_name_in(std::string_view path) {
  const std::vector<std::string_view> segments = pieces_between(path, "/");
  if (segments.empty() || path.ends_with('/')) return "";
  const auto first = std::find_if(segments.begin(), segments.end() - 1, [](std::string_view segment) {
    return segment[0] >= 'A' && segment[0] <= 'Z' && segment.find('_') != kAbsent;
  });
  return {first->begin(), path.end()};
}

bool is_web_file(std::string_view name) {
  constexpr std::array kEndings{".asp", ".aspx", ".cfm", ".gif", ".htm",   ".html", ".jpeg", ".jpg",
                                ".jsp", ".pdf",  ".php", ".png", ".shtml", ".svg",  ".xhtml"};
  const std::size_t dot = name.rfind('.');
  return dot != kAbsent && std::ranges::count(kEndings, lower_case(name.substr(dot))) > 0;
}

}  // namespace

bool has_scheme(std::string_view iri) {
  const auto end = std::ranges::find_if_not(iri, [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '+' || byte == '-' || byte == '.';
  });
  return end != iri.end() && *end == ':' && std::isalpha(static_cast<unsigned char>(iri[0])) != 0;
}

std::string resolve_iri(std::string_view base, std::string_view reference) {
  const IriParts from(base), to(reference);
  std::string result(from.scheme);
  result += to.authority.empty() ? from.authority : to.authority;
  if (!to.authority.empty() || to.path.starts_with('/')) {
    result.append(without_dot_segments(to.path)).append(to.query);
  } else if (to.path.empty()) {
    result.append(from.path).append(to.query.empty() ? from.query : to.query);
  } else {
    std::string path(
        from.path.empty() && !from.authority.empty() ? "/" : from.path.substr(0, from.path.rfind('/') + 1));
    result.append(without_dot_segments(path.append(to.path))).append(to.query);
  }
  return result.append(to.fragment);
}

std::string_view without_conceptnet_host(std::string_view iri) {
  const std::size_t path = iri.find('/', iri.find("://") + 3);
  return path != kAbsent && iri.substr(0, path).ends_with("conceptnet.io") ? iri.substr(path) : iri;
}

std::string local_name(std::string_view iri, std::size_t namespace_size) {
  if (const std::string_view path = without_conceptnet_host(iri); path.size() < iri.size()) {
    const std::vector<std::string_view> segments = pieces_between(path, "/");
    if (path.starts_with("/c/") && segments.size() > 2) return percent_decoded(segments[2]);
  }
  const IriParts parts(iri);
  if (parts.fragment.size() > 1) return percent_decoded(parts.fragment.substr(1));
  if (namespace_size == 0) namespace_size = known_namespace_size(iri);
  if (const std::string_view title = title_in(iri.substr(namespace_size));
      namespace_size > 0 && !title.empty())
    return percent_decoded(title);
  const std::string_view name = last_name_in(parts.path);
  if (name.empty() || !parts.query.empty() || !parts.fragment.empty() || is_web_file(name) ||
      (parts.authority.empty() && !parts.scheme.empty() && name == parts.path))
    return std::string(iri);
  return percent_decoded(name);
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = text[at];
    if (byte == '%' && at + 2 < text.size()) {
      unsigned char escaped = 0;
      const char* end = text.data() + at + 3;
      if (std::from_chars(end - 2, end, escaped, 16).ptr == end && escaped >= ' ') {
        byte = escaped;
        at += 2;
      }
    }
    decoded += static_cast<char>(byte);
  }
  return valid_utf8_prefix(decoded) == decoded.size() && !trimmed(decoded).empty() ? decoded
                                                                                   : std::string(text);
}

}  // namespace kgtrain
