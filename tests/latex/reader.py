"""A printed statement read back to the core's terms, from nothing but what is printed."""

import re

from theory.core import terms
from theory.core.terms import INT, ONE, REAL, ZERO, FunctionVariable, Term, bind, make, number

SORTS = {"integer": INT, "real": REAL, r"\mathbb{Z}": INT, r"\mathbb{R}": REAL}
ORDERS = {"<": "lt", r"\le": "le", ">": "lt", r"\ge": "le", "=": "eq", r"\ne": "eq"}
CALLS = {r"\sin": "sin", r"\cos": "cos", r"\exp": "exp", r"\log": "log"}
OPENERS = ("(", "[", "e", r"\pi", r"\frac", r"\sqrt", r"\lfloor", r"\left|", *CALLS)
OPENERS += (r"\sum", r"\prod", r"\int", r"\lim", r"\mathbf{1}")


class Misread(Exception):
    pass


def tokens(tex):
    tex = re.sub(r"\\(left|right)(?![a-z|])|(?<!\\)\\[,; ]", " ", tex)
    tex = re.sub(r"(?<!\\)([_^])(\\[a-z]+|[^{\\])", r"\1{\2}", tex)
    words = r"\\(?:text|math[a-z]+|begin|end)\{[^{}]*\}|\\(?:left|right)\|"
    return tuple(re.findall(words + r"|\\[a-zA-Z]+|\\.|#\d?|\d+|\S", tex))


def split(row, separator):
    """At the separators that stand outside all brackets."""
    parts, depth = [()], 0
    for token in row:
        depth += (token in ("(", "{", "[")) - (token in (")", "}", "]"))
        parts[-1:] = [parts[-1], ()] if token == separator and not depth else [(*parts[-1], token)]
    return parts


def inverse(term):
    return make("pow", term, number(-1))


class Reader:
    def __init__(self, variables, notation, formulas):
        self.names = {}  # a row of tokens with # for each argument, and what makes its term
        for clause in variables.replace("bound: ", "").split("; ") if variables else ():
            if "held constant" in clause:
                continue
            kind, listed = re.fullmatch(r"(\w*) ?\$(.*)\$", clause).groups()
            self.declare(kind, tokens(listed))
        for tex in (*notation, *formulas):
            self.declare_quantified(tex)
        self.variables = {row: made() for row, made in self.names.items() if "#" not in row}
        for tex in notation:
            self.define(tokens(tex))

    def name(self, row, made):
        assert row not in self.names, f"{row} has two meanings"
        self.names[row] = made

    def declare(self, kind, row):
        if kind:
            for name in split(row, ","):
                self.name(name, lambda name=name: terms.variable(name, SORTS[kind]))
            return
        heads, sorts = split(row, r"\colon")
        *takes, gives = (SORTS[token] for token in sorts if token in SORTS)
        holes = tuple(",".join("#" * len(takes)))
        for head in split(heads, ","):
            dotted = tuple(" ".join(head).replace(r"{ \cdot }", "#").split())
            shapes = [(*head, "(", *holes, ")"), (*head, "_", "{", *holes, "}")]
            shapes += [(*head, *"_{#}(#)")] * (len(takes) == 2)
            for shape in [dotted] if "#" in dotted else shapes:
                function = FunctionVariable(shape, "".join(takes), gives)
                self.name(shape, lambda *args, f=function: Term("apply", args, f))

    def declare_quantified(self, tex):
        for name, domain in re.findall(r"\\(?:forall|exists) (.*?) \\in (\\mathbb.Z|\\\{)?", tex):
            for row in split(tokens(name), ","):
                x = terms.variable(row, INT if domain else REAL)
                assert self.names.setdefault(row, lambda x=x: x)() == x, f"{row} has two sorts"

    def define(self, row):
        means = r"\text{ means: }" in row
        at = row.index(r"\text{ means: }" if means else "=")
        left, body = row[:at], self.whole(row[at + 1 :], self.formula if means else self.modulo)
        shape, parameters, place = [], [], 0
        while place < len(left):  # a variable is a parameter, unless it is the name's own letter
            inside = means or left[place - 1 : place] in (("{",), ("(",), (",",))
            inside = inside and (means or "_" in shape or "(" in shape)
            found = [v for v in self.variables if inside and left[place : place + len(v)] == v]
            longest = max(found, key=len, default=left[place : place + 1])
            shape += ["#"] if found else longest
            parameters += [self.variables[longest]] if found else []
            place += len(longest)
        self.name(
            tuple(shape),
            lambda *args: terms.substitute(body, dict(zip(parameters, args, strict=True))),
        )

    def read(self, tex):
        return self.whole(tokens(tex), self.formula)

    def whole(self, row, reader):
        self.row, self.at, self.bars = (*row, "end"), 0, 0
        term = reader()
        self.need("end")
        return term

    def take(self, *row):
        found = self.row[self.at : self.at + len(row)] == row
        self.at += len(row) * found
        return found

    def need(self, *row):
        if not self.take(*row):
            raise Misread(f"expected {row} before {self.row[self.at :]}")

    def attempt(self, reader):
        before = self.at, self.bars
        try:
            return reader()
        except (Misread, terms.Refused):
            self.at, self.bars = before
            return None

    def between(self, opening, reader, closing):
        self.need(*opening.split())
        bars, self.bars = self.bars, closing == "|"
        inside, self.bars = reader(), bars
        self.need(*closing.split())
        return inside

    def several(self, reader, separator):
        parts = [reader()]
        while self.take(separator):
            parts.append(reader())
        return parts

    def formula(self):
        if self.take(r"\forall"):
            return self.quantified(lambda term: term)
        if self.take(r"\exists"):
            return self.quantified(lambda term: make("not", term))
        parts = [self.clause()]
        for sign, op in ((r"\wedge", "and"), (r"\vee", "or")):
            if self.take(sign):
                parts = [make(op, *parts, *self.several(self.clause, sign))]
                break
        return make("implies", parts[0], self.formula()) if self.take(r"\Rightarrow") else parts[0]

    def quantified(self, sign):
        x, guards = self.named(), []
        self.need(r"\in")
        if self.take(r"\{"):
            low, high = self.sum(), self.between(r", \ldots ,", self.sum, r"\}")
            guards += [make("le", low, x), make("le", x, high)]
        elif not (self.take(r"\mathbb{Z}") or self.take(r"\mathbb{R}")):
            below = "le" if self.take("[") else self.need("(") or "lt"
            low, high = self.several(self.sum, ",")
            above = "le" if self.take("]") else self.need(")") or "lt"
            guards += [make(below, low, x), make(above, x, high)]
        if not self.take(r"\colon"):
            guards += self.between("(", lambda: self.several(self.clause, ","), r") \colon")
        return sign(make("all", bind(x, terms.implies(guards, sign(self.formula())))))

    def clause(self):
        if self.take(r"\neg"):
            return make("not", self.between("(", self.formula, ")"))
        return (
            self.attempt(lambda: self.named(truth=True))
            or self.attempt(self.chain)
            or self.between("(", self.formula, ")")
        )

    def chain(self):
        left, links = self.modulo(), []
        if self.take(r"\text{ exists}"):
            return make("has_" + left.op, *left.args)
        while (sign := self.row[self.at]) in ORDERS and self.take(sign):
            sides = left, (left := self.modulo())
            link = make(ORDERS[sign], *sides[:: -1 if sign in (">", r"\ge") else 1])
            links.append(make("not", link) if sign == r"\ne" else link)
        return make("and", *links) if links else self.need("a relation")

    def modulo(self):
        a = self.sum()
        if not self.take(r"\bmod"):
            return a
        b = self.power()
        return terms.minus(a, make("mul", b, make("floor", make("mul", a, inverse(b)))))

    def sum(self):
        total = terms.minus(ZERO, self.product()) if self.take("-") else self.product()
        while (sign := self.row[self.at]) in ("+", "-") and self.take(sign):
            total = (terms.minus if sign == "-" else lambda *a: make("add", *a))(
                total, self.product()
            )
        return total

    def product(self):
        first = self.power()
        if self.take("/"):
            return make("mul", first, inverse(self.power()))
        token = self.row[self.at]
        starts = token in OPENERS or any(row[0] == token for row in self.names)
        if self.take(r"\cdot") or starts or (token == "|" and not self.bars):
            return make("mul", first, self.product())
        return first

    def power(self):
        base = self.attempt(self.named) or self.atom()
        return make("pow", base, self.group()) if self.take("^") else base

    def group(self):
        return self.between("{", self.modulo, "}")

    def named(self, truth=False):
        """The longest name that fits. Two that fit equally well are a fault of the printer."""
        start, readings = self.at, {}
        for row, made in self.names.items():
            if row[0] in ("#", self.row[start]) and (row[0] != "#" or truth):
                term = self.attempt(lambda row=row, made=made: self.filled(row, made))
                if term and (term.sort == terms.BOOL) == truth:
                    readings.setdefault(self.at, []).append(term)
                self.at = start
        if not readings:
            raise Misread(f"no name at {self.row[start:]}")
        self.at = max(readings)
        assert len(readings[self.at]) == 1, f"{self.row[start : self.at]} has two readings"
        return readings[self.at][0]

    def filled(self, row, made):
        args, primes, bars = [], 0, self.bars
        for token in row:
            while token == "(" and self.take("'"):
                primes += 1
            if token == "#":
                self.bars = 0
                args.append(self.modulo())
            else:
                self.need(token)
        self.bars = bars
        if not primes:
            return made(*args)
        z = terms.variable(object(), REAL)
        slope = make("derivative", bind(z, made(*args[:-1], z)), z)
        return terms.substitute(slope, {z: args[-1]})

    def assignment(self):
        return self.between("", self.named, "="), self.modulo()

    def case(self):
        self.need(r"\text{if }")
        return self.formula()

    def atom(self):
        token = self.row[self.at]
        if token.isdigit() and self.take(token):
            return number(int(token))
        if token in CALLS and self.take(token):
            exponent = self.group() if self.take("^") else ONE
            return make("pow", make(CALLS[token], self.between("(", self.modulo, ")")), exponent)
        for opening, op, closing in (
            ("|", "abs", "|"),
            (r"\left|", "abs", r"\right|"),
            (r"\lfloor", "floor", r"\rfloor"),
        ):
            if token == opening:
                return make(op, self.between(opening, self.modulo, closing))
        if self.take(r"\pi"):
            return terms.PI
        if self.take("e"):
            return make("exp", self.group() if self.take("^") else ONE)
        if self.take(r"\sqrt"):
            return make("pow", self.group(), inverse(number(2)))
        if self.take(r"\frac", "{", r"\mathrm{d}", "}"):
            x = self.between(r"{ \mathrm{d}", self.named, "}")
            return make("derivative", bind(x, self.product()), x)
        if self.take(r"\frac"):
            return make("mul", self.group(), inverse(self.group()))
        if self.take(r"\mathbf{1}"):
            return make("if", self.between("[", self.formula, "]"), ONE, ZERO)
        if self.take("["):
            body = self.modulo()
            values = self.between("] _ {", lambda: self.several(self.assignment, ","), "}")
            return terms.substitute(body, dict(values))
        if self.take(r"\begin{cases}"):
            yes, test = self.modulo(), self.between("&", self.case, r"\\")
            no = self.between("", self.modulo, r"& \text{otherwise} \end{cases}")
            return make("if", test, yes, no)
        if token in (r"\sum", r"\prod") and self.take(token):
            x, low = self.between("_ {", self.named, "="), self.between("", self.modulo, "} ^")
            high, op = self.group(), "sum" if token == r"\sum" else "product"
            return make(op, bind(x, self.product()), low, high)
        if self.take(r"\int", "_"):
            low, high = self.group(), self.between("^ {", self.modulo, "}")
            body = self.between("", self.product, r"\mathrm{d}")
            return make("integral", bind(self.named(), body), low, high)
        if self.take(r"\lim", "_", "{"):
            sort, x = INT if self.take(r"\mathbb{Z}", r"\ni") else REAL, self.named()
            assert x.sort == sort
            if self.take(r"\to", r"\infty", "}"):
                return make("tail_limit", bind(x, self.product()))
            point = self.between(r"\to", self.modulo, "}")
            return make("limit", bind(x, self.product()), point)
        return self.between("(", self.modulo, ")")
