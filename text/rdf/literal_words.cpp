#include "text/rdf/literal_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <vector>

#include "text/rdf/iri.h"
#include "text/rdf/unit_words.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// Takes a value apart from the left.
class ValueCursor {
 public:
  explicit ValueCursor(std::string_view text) : rest_(text) {}

  std::string_view rest() const { return rest_; }

  bool take(char sign) {
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool take_minus() { return !take('+') && take('-'); }

  std::string_view take_any_of(std::string_view signs) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_not_of(signs));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_digits() { return take_any_of("0123456789"); }

 private:
  std::string_view rest_;
};

std::string_view without_leading_zeros(std::string_view digits) {
  return digits.empty() ? "0" : digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

// Moves the point within the text, so that no digit is rounded.
std::optional<std::string> number_words(std::string_view value) {
  constexpr unsigned kLongestShift = 20;
  ValueCursor cursor(value);
  const char* sign = cursor.take_minus() ? "-" : "";
  std::string whole(cursor.take_digits()), fraction(cursor.take('.') ? cursor.take_digits() : "");
  if (whole.empty() && fraction.empty()) return std::nullopt;
  const bool has_exponent = cursor.take('e') || cursor.take('E');
  const bool is_small = has_exponent && cursor.take_minus();
  const std::string_view exponent = has_exponent ? cursor.take_digits() : "0";
  if (exponent.empty() || !cursor.rest().empty()) return std::nullopt;
  if (has_exponent) {
    unsigned shift = kLongestShift + 1;
    std::from_chars(exponent.data(), exponent.data() + exponent.size(), shift);
    if (shift > kLongestShift) return std::string(value);
    const std::string zeros(shift, '0'), digits = zeros + whole + fraction + zeros;
    const std::size_t point = whole.size() + (is_small ? 0 : 2 * shift);
    whole = digits.substr(0, point);
    fraction = digits.substr(point);
    fraction.resize(fraction.find_last_not_of('0') + 1);
  }
  return fmt::format("{}{}{}{}", sign, without_leading_zeros(whole), fraction.empty() ? "" : ".", fraction);
}

// "14:30:00Z" is "14:30 UTC".
std::optional<std::string> time_words(std::string_view value) {
  ValueCursor cursor(value);
  std::string_view clock = cursor.take_any_of("0123456789:.");
  if (clock.size() < 8 || clock[2] != ':' || clock[5] != ':') return std::nullopt;
  if (clock.find_first_not_of(".0", 8) == std::string_view::npos) clock = clock.substr(0, 8);
  if (clock.substr(5) == ":00") clock = clock.substr(0, 5);
  const std::string_view zone = cursor.rest();
  if (zone.empty()) return std::string(clock);
  if (zone == "Z" || zone.substr(1) == "00:00") return fmt::format("{} UTC", clock);
  if (zone.size() != 6 || (zone[0] != '+' && zone[0] != '-')) return std::nullopt;
  return fmt::format("{} UTC{}", clock, zone);
}

// Keeps up to `parts` of year, month, day and time. Wikidata writes 00 for a month or a day that is unknown.
std::optional<std::string> date_words(std::string_view value, int parts) {
  ValueCursor cursor(value);
  std::string date = cursor.take_minus() ? "-" : "";
  const std::string_view year = cursor.take_digits();
  if (year.empty()) return std::nullopt;
  date += parts == 1 ? without_leading_zeros(year) : year;
  for (int part = 2; part <= std::min(parts, 3); ++part) {
    const std::string_view number = cursor.take('-') ? cursor.take_digits() : "";
    if (number.size() != 2) return std::nullopt;
    if (number == "00") return date;
    date.append("-").append(number);
  }
  if (parts < 4 || !cursor.take('T')) {
    // A zone may follow, and DBpedia writes a year as its first day.
    const std::string_view rest = cursor.rest();
    const bool is_spare = rest.empty() || rest == "Z" || rest.starts_with("-01-01") ||
                          rest.starts_with("T00:00:00") || (rest.size() == 6 && rest[3] == ':');
    return is_spare ? std::optional(date) : std::nullopt;
  }
  const std::optional<std::string> time = time_words(cursor.rest());
  if (!time) return std::nullopt;
  return *time == "00:00" || time->starts_with("00:00 ") ? date : date + " " + *time;
}

// "PT1H30M" is "1 hour 30 minutes".
std::optional<std::string> duration_words(std::string_view value) {
  constexpr std::array kUnits{"year", "month", "day", "hour", "minute", "second"};
  ValueCursor cursor(value);
  const char* sign = cursor.take_minus() ? "-" : "";
  if (!cursor.take('P')) return std::nullopt;
  std::vector<std::string> parts;
  for (std::size_t unit = 0; unit < kUnits.size() && (unit != 3 || cursor.take('T')); ++unit) {
    ValueCursor ahead = cursor;
    const std::optional<std::string> number = number_words(ahead.take_any_of("0123456789."));
    if (!number || !ahead.take("YMDHMS"[unit])) continue;
    cursor = ahead;
    if (number->find_first_not_of("0.") != std::string::npos)
      parts.push_back(fmt::format("{} {}{}", *number, kUnits[unit], number == "1" ? "" : "s"));
  }
  if (!cursor.rest().empty()) return std::nullopt;
  return parts.empty() ? "0 seconds" : fmt::format("{}{}", sign, fmt::join(parts, " "));
}

bool is_number_type(std::string_view type) {
  return type == "decimal" || type == "double" || type == "float" || type == "integer" || type == "int" ||
         type == "long" || type == "short" || type == "byte" || type.ends_with("Integer") ||
         type.starts_with("unsigned");
}

std::optional<std::string> schema_words(std::string_view value, std::string_view type) {
  if (is_number_type(type)) return number_words(value);
  if (type == "boolean" && (value == "0" || value == "1")) return value == "1" ? "true" : "false";
  if (type == "gYear") return date_words(value, 1);
  if (type == "gYearMonth") return date_words(value, 2);
  if (type == "date") return date_words(value, 3);
  if (type == "dateTime" || type == "dateTimeStamp") return date_words(value, 4);
  if (type == "time") return time_words(value);
  if (type == "duration" || type.ends_with("Duration")) return duration_words(value);
  if (type == "gMonthDay" && value.starts_with("--") && is_ascii(value))
    return std::string(value.substr(2, 5));
  return std::nullopt;
}

}  // namespace

std::string plain_text(std::string_view value) {
  std::string text(value);
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
  return composed(trimmed(text));
}

LiteralWords literal_words(std::string_view value, std::string_view datatype,
                           std::string_view datatype_label) {
  const std::string text = plain_text(value);
  if (datatype.starts_with(kXsdNamespace))
    return {schema_words(text, datatype.substr(kXsdNamespace.size())).value_or(text)};
  const std::optional<std::string> number = datatype.empty() ? std::nullopt : number_words(text);
  if (!number || datatype.starts_with(kRdfNamespace)) return {text};
  const std::string unit =
      datatype_label.empty() ? unit_words(datatype, number != "1") : std::string(datatype_label);
  if (unit.empty()) return {text, !is_number_type(local_name(datatype))};
  return {*number + " " + unit};
}

}  // namespace kgtrain
