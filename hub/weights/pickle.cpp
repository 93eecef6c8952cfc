#include "hub/weights/pickle.h"

#include <fmt/format.h>

#include <cstring>
#include <utility>

namespace kgtrain {
namespace {

// A tensor is pickled as about twenty values.
constexpr std::size_t kMaxValues = 1'000'000;

// The opcodes of protocol 2, under the names of Python's pickletools.
enum Opcode : unsigned char {
  kMark = '(',
  kStop = '.',
  kNone = 'N',
  kBinInt = 'J',
  kBinInt1 = 'K',
  kBinInt2 = 'M',
  kBinFloat = 'G',
  kBinString = 'T',
  kShortBinString = 'U',
  kBinUnicode = 'X',
  kEmptyTuple = ')',
  kTuple = 't',
  kEmptyList = ']',
  kAppend = 'a',
  kAppends = 'e',
  kEmptyDict = '}',
  kSetItem = 's',
  kSetItems = 'u',
  kGlobal = 'c',
  kReduce = 'R',
  kBuild = 'b',
  kBinPersId = 'Q',
  kBinGet = 'h',
  kLongBinGet = 'j',
  kBinPut = 'q',
  kLongBinPut = 'r',
  kProto = 0x80,
  kTuple1 = 0x85,
  kTuple2 = 0x86,
  kTuple3 = 0x87,
  kNewTrue = 0x88,
  kNewFalse = 0x89,
  kLong1 = 0x8a,
};

[[noreturn]] void fail_malformed() { throw PickleError("its pickle is malformed"); }

}  // namespace

const PickleValue& PickleValue::item(std::size_t index, Kind expected) const {
  if (index >= items.size() || items[index]->kind != expected)
    throw PickleError("it is not a dictionary of tensors");
  return *items[index];
}

const PickleValue& PickleReader::next() {
  stack_.clear();
  marks_.clear();
  memo_.clear();
  for (unsigned char opcode = 0; (opcode = take_unsigned(1)) != kStop;) apply(opcode);
  return *top();
}

void PickleReader::apply(unsigned char opcode) {
  switch (opcode) {
    case kProto:
      take(1);
      return;
    case kMark:
      return marks_.push_back(stack_.size());
    case kNone:
    case kNewTrue:
    case kNewFalse:
      return push({});
    case kBinFloat:
      take(8);
      return push({});
    case kBinInt:
      return push({.kind = Kind::kInteger, .integer = static_cast<std::int32_t>(take_unsigned(4))});
    case kBinInt1:
    case kBinInt2:
      return push({.kind = Kind::kInteger,
                   .integer = static_cast<std::int64_t>(take_unsigned(opcode == kBinInt1 ? 1 : 2))});
    case kLong1:
      return push(take_long());
    case kShortBinString:
    case kBinString:
    case kBinUnicode:
      return push({.kind = Kind::kText, .text = take(take_unsigned(opcode == kShortBinString ? 1 : 4))});
    case kEmptyTuple:
    case kEmptyList:
      return push({.kind = Kind::kSequence});
    case kTuple:
      return push({.kind = Kind::kSequence, .items = pop_to_mark()});
    case kTuple1:
    case kTuple2:
    case kTuple3:
      return push({.kind = Kind::kSequence, .items = pop(opcode - kTuple1 + 1)});
    case kAppend:
    case kAppends:
      return extend(Kind::kSequence, opcode == kAppend ? pop(1) : pop_to_mark());
    case kEmptyDict:
      return push({.kind = Kind::kDictionary});
    case kSetItem:
    case kSetItems:
      return extend(Kind::kDictionary, opcode == kSetItem ? pop(2) : pop_to_mark());
    case kGlobal:
      return push({.kind = Kind::kGlobal, .text = take_lines(2)});
    case kReduce:
      return reduce();
    case kBuild:  // An object's attributes, such as a state dictionary's _metadata.
      pop(1);
      return;
    case kBinPersId:
      return push({.kind = Kind::kPersistentId, .items = pop(1)});
    case kBinPut:
    case kLongBinPut:
      memo_[take_unsigned(opcode == kBinPut ? 1 : 4)] = top();
      return;
    case kBinGet:
    case kLongBinGet: {
      const auto entry = memo_.find(take_unsigned(opcode == kBinGet ? 1 : 4));
      if (entry == memo_.end()) fail_malformed();
      return stack_.push_back(entry->second);
    }
    default:
      throw PickleError(
          fmt::format("it has the pickle opcode {:#04x}, which plain weights do not need", opcode));
  }
}

void PickleReader::reduce() {
  PickleValue call{.kind = Kind::kCall, .items = pop(2)};
  const bool makes_dictionary = call.item(0, Kind::kGlobal).text == "collections\nOrderedDict";
  const std::vector<PickleValue*>& arguments = call.item(1, Kind::kSequence).items;
  // Python 2 passes the items as an argument, where Python 3 sets them afterwards. Such a call is left as
  // one.
  push(makes_dictionary && arguments.empty() ? PickleValue{.kind = Kind::kDictionary} : std::move(call));
}

void PickleReader::extend(Kind kind, const std::vector<PickleValue*>& items) {
  if (top()->kind != kind) fail_malformed();
  top()->items.insert(top()->items.end(), items.begin(), items.end());
}

void PickleReader::push(PickleValue value) {
  if (values_.size() == kMaxValues)
    throw PickleError(fmt::format("its pickle has over {} values", kMaxValues));
  stack_.push_back(&values_.emplace_back(std::move(value)));
}

PickleValue* PickleReader::top() const {
  if (stack_.empty()) fail_malformed();
  return stack_.back();
}

std::vector<PickleValue*> PickleReader::pop(std::size_t count) {
  if (count > stack_.size()) fail_malformed();
  std::vector<PickleValue*> items(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
  stack_.resize(stack_.size() - count);
  return items;
}

std::vector<PickleValue*> PickleReader::pop_to_mark() {
  if (marks_.empty() || marks_.back() > stack_.size()) fail_malformed();
  const std::size_t mark = marks_.back();
  marks_.pop_back();
  return pop(stack_.size() - mark);
}

std::string_view PickleReader::take(std::size_t count) {
  if (count > bytes_.size() - position_) throw PickleError("its pickle is cut short or too long");
  position_ += count;
  return bytes_.substr(position_ - count, count);
}

std::string_view PickleReader::take_lines(int count) {
  const std::size_t start = position_;
  while (count > 0) count -= take(1) == "\n" ? 1 : 0;
  return bytes_.substr(start, position_ - start - 1);
}

std::uint64_t PickleReader::take_unsigned(std::size_t count) {
  std::uint64_t value = 0;
  std::memcpy(&value, take(count).data(), count);
  return value;
}

// An integer too long for 64 bits keeps its bytes, as text.
PickleValue PickleReader::take_long() {
  const std::size_t count = take_unsigned(1);
  if (count > 8) return {.text = take(count)};
  if (count == 0) return {.kind = Kind::kInteger};
  const std::size_t spare_bits = 64 - 8 * count;
  return {.kind = Kind::kInteger,
          .integer = static_cast<std::int64_t>(take_unsigned(count) << spare_bits) >> spare_bits};
}

}  // namespace kgtrain
