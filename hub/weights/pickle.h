#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace kgtrain {

// A pickled value as inert data. A call is only recorded: nothing is imported or run.
struct PickleValue {
  enum class Kind { kOther, kInteger, kText, kSequence, kDictionary, kGlobal, kCall, kPersistentId };

  Kind kind = Kind::kOther;
  std::int64_t integer = 0;
  std::string_view text;  // A global's is "module\nname".
  // A sequence's items; a dictionary's keys and values in turn; a call's global and arguments; a persistent
  // id.
  std::vector<PickleValue*> items;

  // Throws unless the item exists and is of that kind.
  const PickleValue& item(std::size_t index, Kind expected) const;
};

class PickleError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Reads the part of Python's pickle format that torch.save writes. It owns the values, which can form cycles
// and which point into `bytes`.
class PickleReader {
 public:
  explicit PickleReader(std::string_view bytes) : bytes_(bytes) {}

  const PickleValue& next();
  // The offset just after the last pickle read.
  std::int64_t position() const { return static_cast<std::int64_t>(position_); }

 private:
  using Kind = PickleValue::Kind;

  void apply(unsigned char opcode);
  void reduce();
  void extend(Kind kind, const std::vector<PickleValue*>& items);
  void push(PickleValue value);
  PickleValue* top() const;
  std::vector<PickleValue*> pop(std::size_t count);
  std::vector<PickleValue*> pop_to_mark();
  std::string_view take(std::size_t count);
  std::string_view take_lines(int count);
  std::uint64_t take_unsigned(std::size_t count);
  PickleValue take_long();

  std::string_view bytes_;
  std::size_t position_ = 0;
  std::deque<PickleValue> values_;
  std::vector<PickleValue*> stack_;
  std::vector<std::size_t> marks_;
  std::map<std::uint64_t, PickleValue*> memo_;
};

}  // namespace kgtrain
