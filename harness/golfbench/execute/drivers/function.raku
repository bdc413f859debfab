# Load a Raku entry once, and call its function for each request.
use MONKEY-SEE-NO-EVAL;
sub golf-load($code) { EVAL $code }

{
    my ($path, $name) = @*ARGS.splice;
    my $source = $path.IO.slurp; # without a byte order mark
    sub plain($value) {
        given $value {
            when !.defined { Any }
            when Bool | Str | Int { $_ }
            when Real { .Num }
            when Match { ~$_ }
            when Setty { .keys.map(&plain).Array }
            when Positional | Seq { .map(&plain).Array }
            default { die "it holds a {.^name}" }
        }
    }
    # `flat` leaves the rows of an Array whole, but not those of a List.
    sub as-lists($value) { $value ~~ Positional ?? $value.map(&as-lists).List !! $value<> }
    sub reply(**@parts) {
        $*OUT.print("\0\x01\x02" ~ Rakudo::Internals::JSON.to-json(@parts.Array, :!pretty).subst("\n", "", :g) ~ "\n");
        $*OUT.flush;
    }
    my constant BARE = "(unnamed)";
    # The top-level statements. Each has its `start` and `end`, its `code` without comments and with only what
    # its strings interpolate, and the text of its `strings`.
    sub statements() {
        my (@found, $depth, $current);
        my $tokens = rx{ '#`' [ '(' .*? ')' | '[' .*? ']' | '{' .*? '}' ] || '#' \N* || ^^ '=begin' .*? ^^ '=end' \N* || \w+ [ <['-]> <alpha> \w* ]*
            || '"' [ \\ . || <-["]> ]* '"' || \' [ \\ . || <-[']> ]* \' || \\ . || '}' \h* <?before \n | '#'> || \s+ || . };
        for $source.match($tokens, :g) -> $token {
            my $text = ~$token;
            next if $text.starts-with("#" | "=begin") || !$current && !$text.trim;
            @found.push($current = { start => $token.from, code => "", strings => "" }) unless $current;
            $depth += ($text eq "(" | "[" | '{').so - $text.starts-with(")" | "]" | '}').so;
            if $text.chars > 1 && $text.starts-with('"' | "'") {
                $current<strings> ~= " $text";
                $text = '"' ~ ($text.starts-with('"') ?? $text.comb(/ '{' .*? '}' | <[$&]> \w+ /).join(" ") !! "") ~ '"';
            }
            my $ends = $depth <= 0 && ($text eq ";" || $text.starts-with('}') && $source.substr($token.to, 1) eq "\n" | "#");
            if $text ne ";" || !$ends {
                $current<code> ~= $text;
                $current<end> = $token.to if $text.trim;
            }
            $current = Nil if $ends;
        }
        @found.grep(*<end>);
    }
    my @statements = statements;
    my $word = rx{ \w+ [ <['-]> <alpha> \w* ]* };
    my $declaration = rx{ ^ [ [my | our] \s* ]? [ [ [multi \s+]? sub | multi ] \s+ <( $word || <( <[&$]> $word )> \s* ':'? '=' ] };
    for @statements {
        .<symbol> = ~(.<code>.match($declaration) // "").subst(/^ <?before \w>/, "&");
        my $is-last = $_ === @statements.tail && .<code> !~~ /^ [ use | my | our | for | if | unless | while | until | loop | given | say | print | put | sub \s+ \w+ ] >> /;
        .<symbol> ||= BARE if $is-last || .<code> ~~ /^ [ '{' | '->' | '*' | sub \s* <[({]> ] /;
    }
    # Its subs are lexical, so the code that names them must be a part of it.
    my @symbols = @statements.map(*<symbol>).grep(*.chars).reverse.unique;
    my $code = $source;
    for @statements.grep(*<symbol> eq BARE).reverse {
        $code = $code.substr(0, .<start>) ~ '$*GOLF = (' ~ $code.substr(.<start>, .<end> - .<start>) ~ ");" ~ $code.substr(.<end>);
    }
    my $*GOLF;
    my @loaded = try golf-load("$code\n;(@symbols.map({ $_ eq BARE ?? '$*GOLF' !! $_ }).join(','),)".subst(/'(,)' $/, "()"));
    my $error = $!;
    # A bracket or a quote in a regex can mislead the splitting, which a lone function does not need.
    if $error ~~ X::Comp && @symbols.all eq BARE {
        @loaded = try golf-load("my \\golf = ($source\n); golf");
        @symbols = BARE;
    }
    my @found = (@symbols Z=> @loaded).grep({ .value ~~ Callable });
    # A last statement that only mentions a function is no function of its own.
    my $unnamed = @found.first({ .key ne BARE && .value === $*GOLF });
    @found = @found.map({ .key eq BARE && $unnamed || $_ }).unique(as => *.key);
    sub named($symbol) { $symbol.subst(/^ <[&$]>/) }
    my @functions = @found.grep({ $name eq "" | named(.key) });

    sub listing() {
        my $evaluates = so @statements.first(*<code>.contains("EVAL"));
        my @uses = @statements.map: {
            my $symbol = .<symbol> eq BARE && $unnamed ?? $unnamed.key !! .<symbol>;
            my $owner = @functions.first(*.key eq $symbol) ?? named($symbol) !! "";
            my $with-strings = $owner ?? .<code>.contains("EVAL") !! $evaluates;
            my $text = .<code> ~ ($with-strings ?? .<strings> !! "");
            # A method of the same name is no mention, but `.&name` is.
            my @used = $text.comb(/ '..' | [ <[$@%&]> <[^*]>? | <[.\\:]> ]? $word /).map(*.subst(/^ <?before \w>/, "&"));
            my $heads = .<code>.comb(/ '->' <-[{]>* | sub [ \s+ $word ]? \s* '(' <-[)]>* | <?after .> my \s* <[$&]> $word /).join(" ");
            my @hidden = $heads.comb(/ <[$&\\]> $word /).map(*.subst("\\", "&"));
            $owner => @used (-) @hidden;
        }
        @functions.map(-> $function {
            [named($function.key), Any, [@uses.grep(*.value{$function.key}).map(*.key)]]
        }).Array;
    }

    reply "loaded", Any if @functions;
    for "/dev/fd/3".IO.lines -> $line {
        my %request = Rakudo::Internals::JSON.from-json($line);
        my $wanted = %request<function> // "";
        my $called = @functions.first({ named(.key) eq $wanted }) // ($wanted eq "" | BARE ?? @functions[0] !! Nil);
        if !$called { reply "unusable", ($error ?? $error.gist !! "the entry defines no such function"); next }
        if !%request { reply "functions", $(listing); next }
        my $result = $called.value;
        my @values = %request<arguments>.list;
        @values = @values.map(&as-lists) if %request<variant>;
        $result = $result(|$_.map(*<>)) for %request<curried> ?? @values.map({ ($_,) }) !! (@values,);
        $result = ?$result if $result.WHAT =:= Junction; # any other test would be made on its members
        $result = $result.head(%request<take>).List if %request<take> && $result ~~ Iterable;
        my ($kind, $is-truthy) = $result ~~ Setty ?? "set" !! $result.defined ?? "value" !! "none", ?($result ~~ Seq ?? $result.cache !! $result);
        reply $kind, $(plain($result)), $is-truthy;
        CATCH { default { reply "crash", .message } }
    }
}
