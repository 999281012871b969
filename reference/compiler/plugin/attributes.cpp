// Clang knows none of the kernel attributes, and lets a plugin add only attributes of declarations,
// while those after a lambda's parameters belong to a type. So the tokens are rewritten from
//     sycl::NAME(arguments)
// to
//     sycl::NAME("refsycl.NAME", ::sycl::detail::attribute::NAME(arguments))
// which clang accepts on a type as it does annotate_type. From there it moves to the function.

#include "plugin/front_end.hpp"

#include <clang/AST/ASTMutationListener.h>
#include <clang/AST/Attr.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/Sema.h>
#include <llvm/ADT/StringExtras.h>

namespace refsycl::compiler {
namespace {

namespace tok = clang::tok;

constexpr llvm::StringLiteral annotation_prefix = "refsycl.";

// @clause{attribute-position} @clause{restrict-position}
constexpr const char* scoped_names[] = {"sycl::reqd_work_group_size", "sycl::work_group_size_hint",
                                        "sycl::reqd_sub_group_size", "sycl::device_has",
                                        "intel::kernel_args_restrict"};

// @clause{dialect-attributes}
constexpr const char* vendor_names[] = {"intel::reqd_sub_group_size", "cl::reqd_work_group_size"};

llvm::StringRef unscoped(llvm::StringRef name) { return name.split("::").second; }

std::unique_ptr<clang::Token[]> make_tokens(clang::Preprocessor& source,
                                            const std::vector<llvm::StringRef>& words,
                                            clang::SourceLocation where) {
  // One text for all, or clang would warn that two brackets come from different macros.
  clang::Token text{};
  text.setKind(tok::string_literal);
  source.CreateString(llvm::join(words, ""), text, where, where);
  auto tokens = std::make_unique<clang::Token[]>(words.size());
  for (std::size_t i = 0, offset = 0; i < words.size(); offset += words[i++].size()) {
    clang::Token& token = tokens[i];
    token.startToken();
    token.setLocation(text.getLocation().getLocWithOffset(static_cast<int>(offset)));
    token.setLength(words[i].size());
    token.setKind(llvm::StringSwitch<tok::TokenKind>{words[i]}
                      .Case("(", tok::l_paren)
                      .Case(")", tok::r_paren)
                      .Case("[", tok::l_square)
                      .Case("]", tok::r_square)
                      .Case(",", tok::comma)
                      .Case("::", tok::coloncolon)
                      .StartsWith("\"", tok::string_literal)
                      .Default(tok::identifier));
    if (token.isLiteral()) token.setLiteralData(text.getLiteralData() + offset);
    if (!token.is(tok::identifier)) continue;
    token.setIdentifierInfo(source.getIdentifierInfo(words[i]));
    token.setKind(token.getIdentifierInfo()->getTokenID()); // It may be a keyword.
  }
  return tokens;
}

struct kernel_attribute : clang::ParsedAttrInfo {
  kernel_attribute() : ParsedAttrInfo(clang::AttributeCommonInfo::AT_AnnotateType) {
    NumArgs = 2;
    // Without the unscoped spelling, the parser drops the arguments.
    for (const char* name : scoped_names)
      for (const char* spelling : {name, unscoped(name).data()})
        spellings.push_back({clang::ParsedAttr::AS_CXX11, spelling});
    for (const char* name : vendor_names) spellings.push_back({clang::ParsedAttr::AS_CXX11, name});
    Spellings = spellings;
  }

  /// @clause{attribute-elsewhere}
  AttrHandling handleDeclAttribute(clang::Sema& sema, clang::Decl* declaration,
                                   const clang::ParsedAttr& attribute) const override {
    if (!llvm::isa<clang::FunctionDecl>(declaration)) {
      report(sema.Context, clang::DiagnosticsEngine::Warning, attribute.getLoc(),
             "this attribute has no effect on anything but a function");
      return AttributeNotApplied;
    }
    // @clause{attribute-no-host-effect}
    if (clang::Attr* annotation = sema.CreateAnnotationAttr(attribute))
      declaration->addAttr(annotation);
    return AttributeApplied;
  }

  std::vector<Spelling> spellings;
};

/// Clang parses its argument as a type, by its name. Drivers choose their own vector width.
/// @clause{attribute-hint-forms} @clause{attribute-hints}
struct vec_type_hint : clang::ParsedAttrInfo {
  vec_type_hint() : ParsedAttrInfo(clang::AttributeCommonInfo::IgnoredAttribute) {
    static constexpr Spelling names[] = {{clang::ParsedAttr::AS_CXX11, "sycl::vec_type_hint"},
                                         {clang::ParsedAttr::AS_CXX11, "vec_type_hint"}};
    Spellings = names;
    NumArgs = 1;
  }
};

/// `SYCL_EXTERNAL`. An attribute in GNU's syntax may stand among the specifiers and before
/// `extern "C"`, but not always before one in the standard syntax, so the next token chooses.
/// @clause{external-position} @clause{dialect-external-position}
struct external_pragma : clang::PragmaHandler {
  external_pragma() : PragmaHandler("refsycl_external") {}

  void HandlePragma(clang::Preprocessor& source, clang::PragmaIntroducer start,
                    clang::Token& next) override {
    source.CheckEndOfDirective("pragma");
    source.Lex(next);
    using list = std::vector<llvm::StringRef>;
    const list words = next.isOneOf(tok::l_square, tok::kw_alignas)
                           ? list{"[", "[", "clang", "::", "sycl_external", "]", "]", "next"}
                           : list{"__attribute__", "(", "(", "sycl_device", ")", ")", "next"};
    auto tokens = make_tokens(source, words, start.Loc);
    tokens[words.size() - 1] = next;
    source.EnterTokenStream(std::move(tokens), words.size(), true, false);
  }
};

/// Clang's `sycl_external`, in GNU's syntax.
struct external_attribute : clang::ParsedAttrInfo {
  external_attribute() {
    static constexpr Spelling names[] = {{clang::ParsedAttr::AS_GNU, "sycl_device"}};
    Spellings = names;
  }

  AttrHandling handleDeclAttribute(clang::Sema& sema, clang::Decl* declaration,
                                   const clang::ParsedAttr& attribute) const override {
    // A device_global of any linkage is known to every file's device code.
    if (llvm::isa<clang::VarDecl>(declaration)) return AttributeApplied;
    if (!llvm::isa<clang::FunctionDecl>(declaration)) {
      report(sema.Context, clang::DiagnosticsEngine::Error, attribute.getLoc(),
             "SYCL_EXTERNAL applies only to functions and variables");
      return AttributeNotApplied;
    }
    declaration->addAttr(clang::SYCLExternalAttr::Create(sema.Context, attribute.getRange()));
    return AttributeApplied;
  }
};

const clang::PragmaHandlerRegistry::Add<external_pragma> pragma_registration{"refsycl-external",
                                                                             ""};
const clang::ParsedAttrInfoRegistry::Add<external_attribute> external_registration{
    "refsycl-external", ""};
const clang::ParsedAttrInfoRegistry::Add<kernel_attribute> attribute_registration{"refsycl", ""};
const clang::ParsedAttrInfoRegistry::Add<vec_type_hint> hint_registration{"refsycl-hint", ""};

/// Sees each token that the parser is given, once, and puts more after some of them.
class token_rewriter {
public:
  token_rewriter(clang::Preprocessor& source, bool& saw_sycl_external)
      : source_(source), saw_sycl_external_(saw_sycl_external),
        external_{source.getIdentifierInfo("sycl_device"),
                  source.getIdentifierInfo("sycl_external")} {}

  void operator()(const clang::Token& token) {
    const tok::TokenKind kind = token.getKind();
    saw_sycl_external_ |=
        kind == tok::identifier && llvm::is_contained(external_, token.getIdentifierInfo());
    if (kind == tok::l_square && previous_ == tok::l_square) state_ = state::list;
    if (state_ != state::outside) step(token);
    previous_ = kind;
  }

private:
  enum class state : std::uint8_t { outside, list, arguments };

  void step(const clang::Token& token) {
    if (state_ == state::arguments) {
      depth_ += static_cast<int>(token.is(tok::l_paren)) - static_cast<int>(token.is(tok::r_paren));
      if (depth_ > 0) return;
      state_ = state::list;
      if (std::exchange(is_open_, false) && token.is(tok::r_paren))
        insert({")"}, token.getLocation());
    } else if (token.is(tok::r_square)) {
      state_ = state::outside;
      default_scope_ = {};
    } else if (token.is(tok::l_paren)) {
      state_ = state::arguments;
      depth_ = 1;
    } else if (token.is(tok::colon)) {
      default_scope_ = last_name_; // [[using sycl: ...]]
    } else if (token.is(tok::identifier)) {
      const llvm::StringRef name = token.getIdentifierInfo()->getName();
      const llvm::StringRef scope = previous_ == tok::coloncolon ? last_name_ : default_scope_;
      const std::string scoped = (scope + "::" + name).str();
      if (llvm::is_contained(scoped_names, scoped) || llvm::is_contained(vendor_names, scoped))
        open(name, token);
      last_name_ = name;
    }
  }

  // @clause{attribute-constant-arguments} @clause{attribute-pack-expansion}
  void open(llvm::StringRef name, const clang::Token& token) {
    const std::string annotation = ("\"" + annotation_prefix + name + "\"").str();
    std::vector<llvm::StringRef> words{
        "(", annotation, ",", "::", "sycl", "::", "detail", "::", "attribute", "::", name};
    is_open_ = name != "kernel_args_restrict";
    // @clause{restrict-position}
    if (!is_open_) words.insert(words.end(), {"(", ")", ")"});
    insert(words, token.getLocation());
  }

  void insert(const std::vector<llvm::StringRef>& words, clang::SourceLocation where) {
    // Marked as seen before, so that they do not come back here.
    source_.EnterTokenStream(make_tokens(source_, words, where), words.size(), true, true);
  }

  clang::Preprocessor& source_;
  bool& saw_sycl_external_;
  std::array<const clang::IdentifierInfo*, 2> external_;
  state state_ = state::outside;
  tok::TokenKind previous_ = tok::unknown;
  int depth_ = 0;
  llvm::StringRef last_name_, default_scope_;
  bool is_open_ = false; ///< An inserted parenthesis is still to be closed.
};

/// Moves attributes from a call operator's type to its declaration, as soon as its class is
/// complete. Clang then instantiates them with the template that they are in.
class attribute_mover : public clang::ASTConsumer, clang::ASTMutationListener {
public:
  clang::ASTMutationListener* GetASTMutationListener() override { return this; }

private:
  void CompletedTagDefinition(const clang::TagDecl* type) override {
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(type);
    if (!record) return;
    for (clang::Decl* member : record->decls())
      if (clang::FunctionDecl* function = member->getAsFunction();
          function && function->getOverloadedOperator() == clang::OO_Call &&
          function->getTypeSourceInfo())
        move(*function);
  }

  // @clause{attribute-position} @clause{restrict-position}
  static void move(clang::FunctionDecl& function) {
    llvm::SmallVector<llvm::StringRef> instantiated;
    for (const auto* annotation : function.specific_attrs<clang::AnnotateAttr>())
      instantiated.push_back(annotation->getAnnotation());

    clang::TypeLoc type = function.getTypeSourceInfo()->getTypeLoc();
    while (auto layer = type.getAs<clang::AttributedTypeLoc>()) {
      type = layer.getModifiedLoc();
      const auto* found = layer.getAttrAs<clang::AnnotateTypeAttr>();
      if (found && found->getAnnotation().starts_with(annotation_prefix) &&
          !llvm::is_contained(instantiated, found->getAnnotation()))
        function.addAttr(clang::AnnotateAttr::Create(function.getASTContext(),
                                                     found->getAnnotation(), found->args_begin(),
                                                     found->args_size(), found->getRange()));
    }
  }
};

struct written_attribute {
  const clang::AnnotateAttr* annotation;
  attribute_value value;
  bool on_first_declaration;
};

std::vector<written_attribute> written(const clang::FunctionDecl& function, llvm::StringRef name) {
  std::vector<written_attribute> found;
  for (const clang::FunctionDecl* declaration : function.redecls())
    for (const auto* annotation : declaration->specific_attrs<clang::AnnotateAttr>()) {
      llvm::StringRef text = annotation->getAnnotation();
      if (!text.consume_front(annotation_prefix) || text != name || annotation->args_size() != 1)
        continue;
      const auto* argument = llvm::dyn_cast<clang::ConstantExpr>(*annotation->args_begin());
      if (!argument) continue;
      const clang::APValue members = argument->getAPValueResult();
      attribute_value value{};
      for (unsigned i = 0; i < value.size(); ++i)
        value[i] = members.getStructField(i).getInt().getZExtValue();
      found.push_back({annotation, value, declaration->isFirstDecl()});
    }
  return found;
}

} // namespace

std::unique_ptr<clang::ASTConsumer> accept_attributes(clang::CompilerInstance& compiler,
                                                      bool& saw_sycl_external) {
  compiler.getPreprocessor().setTokenWatcher(
      token_rewriter{compiler.getPreprocessor(), saw_sycl_external});
  return std::make_unique<attribute_mover>();
}

std::optional<attribute_value> find_attribute(const clang::FunctionDecl& function,
                                              llvm::StringRef name) {
  const auto found = written(function, name);
  return found.empty() ? std::nullopt : std::optional{found.front().value};
}

void check_attributes(const clang::FunctionDecl& function) {
  if (!function.getMostRecentDecl()->hasAttr<clang::AnnotateAttr>()) return;
  for (const std::string name : scoped_names) {
    const auto found = written(function, unscoped(name));
    const auto complain = [&](const written_attribute& at, const char* fault) {
      report(function.getASTContext(), clang::DiagnosticsEngine::Error,
             at.annotation->getLocation(), "attribute '" + name + "' " + fault);
    };
    if (found.empty()) continue;
    // @clause{attribute-first-declaration}
    if (llvm::none_of(found, [](const auto& each) { return each.on_first_declaration; }))
      complain(found.front(), "must be on the first declaration of its function");
    const auto& first = *llvm::min_element(found, [&](const auto& one, const auto& other) {
      return function.getASTContext().getSourceManager().isBeforeInTranslationUnit(
          one.annotation->getLocation(), other.annotation->getLocation());
    });
    // @clause{attribute-repeated}
    for (const written_attribute& each : found)
      if (each.value != first.value) complain(each, "is repeated with other arguments");
  }
}

} // namespace refsycl::compiler
