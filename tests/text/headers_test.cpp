// What a first row is taken for, and the `columns` setting.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/input_files.h"
#include "text/datasets/commongen.h"
#include "text/datasets/graph_input.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Texts = std::vector<std::string>;

class FirstRows : public InputFiles {
 protected:
  std::string triples(const std::string& text, const Texts& columns = {}) const {
    Texts graphs;
    for (const GraphEntry& graph : read_graphs(write("f", text), {.columns = columns})) {
      graphs.push_back(as_text(graph.triples));
      for (const Verbalisation& one : graph.texts) graphs.back() += ": " + one.text;
    }
    return fmt::to_string(fmt::join(graphs, "/"));
  }

  std::string concepts(const std::string& text, const Texts& columns = {}) const {
    Texts sets;
    for (const ConceptSet& set : read_concept_sets(write("f", text), {}, {.columns = columns})) {
      sets.push_back(fmt::to_string(fmt::join(set.concepts, "+")));
      for (const std::string& sentence : set.sentences) sets.back() += ": " + sentence;
    }
    return fmt::to_string(fmt::join(sets, "/"));
  }

  // The items of the flag that the reader's refusal suggests.
  template <class Read>
  static Texts advice_of(const Read& read) {
    try {
      ADD_FAILURE() << "read as " << read();
    } catch (const InputError& error) {
      const std::string_view message = error.what();
      EXPECT_THAT(std::string(message), AllOf(HasSubstr("f:1: "), HasSubstr("`--columns ")));
      std::string flag(message.substr(message.find("`--columns ") + 11));
      flag.resize(flag.find('`'));
      std::erase(flag, '\'');
      const std::vector<std::string_view> items = split_fields(flag, ",");
      return {items.begin(), items.end()};
    }
    return {};
  }

  template <class Read>
  static std::string log_of(const Read& read) {
    testing::internal::CaptureStderr();
    read();
    return testing::internal::GetCapturedStderr();
  }
};

constexpr const char* kTwoFacts = "Mill | in | Town; Town | partOf | County";

TEST_F(FirstRows, HeadersOfTriplesAreUnderstoodWhateverTheSeparatorAndCase) {
  for (const char* header :
       {"Entity,Attribute,Value", "node1,label,node2", "?s,?p,?o", "subject_id,predicate_id,object_id",
        "sourceNode,edgeType,targetNode", "~from,~label,~to", "Gene 1,Relationship Type,Gene 2"}) {
    for (const char separator : {',', ';', '\t', '|'}) {
      std::string text = fmt::format("{}\nMill,in,Town\nTown,partOf,County\n", header);
      std::ranges::replace(text, ',', separator);
      EXPECT_EQ(triples(text), kTwoFacts) << text;
      EXPECT_EQ(triples("My facts\n\n" + text), kTwoFacts) << text;
      std::transform(text.begin(), text.begin() + text.find('\n'), text.begin(), ::toupper);
      EXPECT_EQ(triples(text), kTwoFacts) << text;
    }
  }
  EXPECT_EQ(triples("# subject,object,predicate\nMill,Town,in\nTown,County,partOf\n"), kTwoFacts);
  EXPECT_EQ(triples("source,from,type,to\nmap,Mill,in,Town\nmap,Town,partOf,County\n"), kTwoFacts);
}

TEST_F(FirstRows, AHeaderThatIsNotUnderstoodIsRefusedWithASettingThatReadsIt) {
  for (const char* header :
       {"source,metaedge,target", "thing,relation,other", "a.name,type(r),b.name", "0,1,2", "V1,V2,V3",
        "drug_id,effect,gene_id", "from,verb,whom", "entity_a,link,entity_b", "x,rel,y"}) {
    const std::string text = fmt::format("{}\nMill,in,Town\nTown,partOf,County\n", header);
    EXPECT_EQ(triples(text, advice_of([&] { return triples(text); })), kTwoFacts) << header;
  }
  const std::string described = "nr,facts,prose\n1,a | b | c,A is c.\n2,d | e | f,D is f.\n";
  EXPECT_EQ(triples(described, advice_of([&] { return triples(described); })),
            "a | b | c: A is c./d | e | f: D is f.");
  const std::string objects = R"({"a": "Mill", "how": "in", "z": "Town"})";
  EXPECT_EQ(triples(objects, advice_of([&] { return triples(objects); })), "Mill | in | Town");
  for (const char* text : {"id,words\n1,bee fly\n2,fill jar\n", "set_id,lemmas\na,bee fly\nb,fill jar\n",
                           "word1,word2\nbee,fly\nfill,jar\n", "nr;stuff\n1;bee fly\n2;fill jar\n",
                           "id,name,tags\na,x,bee fly\nb,y,fill jar\n"}) {
    EXPECT_EQ(concepts(text, advice_of([&] { return concepts(text); })), "bee+fly/fill+jar") << text;
  }
}

TEST_F(FirstRows, AMissingOrDoubtfulColumnIsNamed) {
  EXPECT_INPUT_ERROR(triples("id\tsubject\tobject\n1\tLight\t22\n"),
                     "f:1: this looks like a header, but it has no predicate column");
  EXPECT_INPUT_ERROR(triples("Source,Target,Type,Weight\na,b,Directed,1\n"), "no predicate column");
  EXPECT_INPUT_ERROR(triples("from,to,type,start,end\na,b,c,1990,1995\n"), "no subject or object column");
  EXPECT_INPUT_ERROR(concepts("id,sentence\n1,A bee flies home.\n2,A jar is full.\n"), "no concepts column");
  EXPECT_INPUT_ERROR(concepts("1,bee fly\n2,fill jar\n"), "f:1: each row starts with a number");
  EXPECT_INPUT_ERROR(read_concept_sets(write("f", "id,concepts\n1,a b\n"), write("s", "text\nA b.\n")),
                     "cannot be paired");
}

TEST_F(FirstRows, DataWithAWordForAColumnStaysData) {
  for (const char* text :
       {"head | PartOf | body\nleg | PartOf | body\n", "start | Antonym | end\nhot | Antonym | cold\n",
        "node1 | rel1 | node2\nnode2 | rel2 | node3\n", "Frank | relation | Ronald\nBen | age | 3\n",
        "T5 | input | text\nT5 | year | 2019\n",
        "A | city | Paris, Texas\nB | size | 1,000\nC | size | 2,000\n", "Apollo_1 | followedBy | Apollo_2\n",
        "Tower | name | Big\nMill | height | 9\nHall | height | 7\n"}) {
    std::string expected = text;
    expected.pop_back();
    for (std::size_t at = 0; (at = expected.find('\n')) != std::string::npos;) expected.replace(at, 1, "; ");
    EXPECT_EQ(triples(text), expected);
  }
  EXPECT_EQ(concepts("text,sentence,write\ndog,run\n"), "text+sentence+write/dog+run");
  EXPECT_EQ(concepts("concept,idea\ndog,run\n"), "concept+idea/dog+run");
}

TEST_F(FirstRows, HeadersOfConceptSets) {
  for (const char* text :
       {"id,keywords\n1,bee fly\n2,fill jar\n", "Keywords\nbee fly\nfill jar\n",
        "topic;keywords\nfield;bee, fly\nhome;fill, jar\n", "concept1,concept2\nbee,fly\nfill,jar\n"})
    EXPECT_EQ(concepts(text), "bee+fly/fill+jar") << text;
}

TEST_F(FirstRows, ColumnsGoByOrderOrByName) {
  EXPECT_EQ(triples("Town\t7\tMill\tin\nCounty\t7\tTown\tpartOf\n", {"object", "id", "head", "Predicate"}),
            kTwoFacts);
  EXPECT_EQ(triples("Title\nvon;nach;Art\nMill;Town;in\nTown;County;partOf\n",
                    {"subject=VON", "predicate=art", "object=nach"}),
            kTwoFacts);
  EXPECT_EQ(triples("source,target,type,verb\nMill,Town,x,in\nTown,County,x,partOf\n", {"predicate=verb"}),
            kTwoFacts);
  EXPECT_EQ(triples("id,s,p,o\n1,Mill,in,Town\n2,Town,partOf,County\n", {"skip=id"}), kTwoFacts);
  EXPECT_EQ(concepts("1,bee fly\n2,fill jar\n", {"skip", "concepts"}), "bee+fly/fill+jar");
  EXPECT_EQ(concepts("a,b,text,gold\nbee,fly,x,Bees fly.\n", {"concepts=a", "concepts=b", "text=gold"}),
            "bee+fly: Bees fly.");
  EXPECT_INPUT_ERROR(triples("s,p,o\na,b,c\n", {"text=prose"}),
                     "f:1: no header here has all of the columns 'prose'");
  EXPECT_INPUT_ERROR(triples("a,b,c\n", {"von", "Art", "nach"}), "'von' in `columns` is none of subject");
  EXPECT_INPUT_ERROR(triples("a,b,c\n", {"subject", "object"}), "cannot read the columns [subject, object]");
  EXPECT_INPUT_ERROR(triples("s,o,p\na,b,c\n", {"subject", "predicate", "object"}),
                     "f:1: the header does not list the columns as");
}

TEST_F(FirstRows, TheLogShowsHowTheFileWasRead) {
  EXPECT_THAT(
      log_of([&] { triples("To,Note,From,Type\nTown,old,Mill,in\n"); }),
      AllOf(HasSubstr("f: columns: object = 'To', subject = 'From', predicate = 'Type'; not read: 'Note'"),
            HasSubstr("f:2: the first record is read as Mill | in | Town"), Not(HasSubstr("warning"))));
  EXPECT_THAT(
      log_of([&] { triples("Mill,Town,in\nTown,County,partOf\n"); }),
      AllOf(HasSubstr("without a header: subject = column 1, predicate = column 2, object = column 3"),
            HasSubstr("the relations look like nodes"), HasSubstr("such as 'Town'")));
  EXPECT_THAT(log_of([&] { triples("parent,child,type\nann,bob,mother\n"); }),
              HasSubstr("f:1: this row is read as data, though it could be a header"));
  EXPECT_THAT(log_of([&] { triples("wer;tut;was\nann;mag;tee\nbob;mag;saft\n"); }),
              HasSubstr("`columns: [subject=wer, predicate=tut, object=was]`"));
  EXPECT_THAT(log_of([&] { concepts("id,keywords\n1,Bee fly\n"); }),
              HasSubstr("f:2: the first record is read as bee, fly"));
}

TEST_F(FirstRows, QuotingFollowsRfc4180WithoutAHeaderToo) {
  for (const char separator : {',', ';', '\t', '|'}) {
    const auto with_separator = [&](std::string text) {
      std::ranges::replace(text, '~', separator);
      return text;
    };
    EXPECT_EQ(triples(with_separator("a~b~c\ncat~is~\"soft\nsmall, warm, quiet\"\nd~says~\"\"\"hi\"\"\"\n")),
              "a | b | c; cat | is | soft small, warm, quiet; d | says | \"hi\"");
    EXPECT_INPUT_ERROR(triples(with_separator("a~b~c\ncat~is~\"pet\n")), "f:2: a quote is not closed");
    EXPECT_INPUT_ERROR(triples(with_separator("a~b~c\ncat~is~\"pet\ndog~is~\"pet\"\ne~f~g\"\n")),
                       "f:2: a quote is not closed");
    EXPECT_INPUT_ERROR(concepts(with_separator("a~b\nc~\"ice cream\n")), "f:2: a quote is not closed");
  }
}

}  // namespace
}  // namespace kgtrain
