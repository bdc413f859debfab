# Load a Julia entry once, and call its function for each request.
module Golf
Base.Experimental.@compiler_options compile=min optimize=0 infer=false
const path, name = splice!(ARGS, 1:2)

# JSON is Julia, but for these.
respelled(token) = token == "{" ? "Dict{Any,Any}(" : token == "}" ? ")" : token == ":" ? "=>" : token == "[" ? "Any[" :
    token == "null" ? "nothing" : replace(token, "\$" => "\\\$")
parsed(line) = eval(Meta.parse(replace(line, r"\"(\\.|[^\"\\])*\"|[{}:\[]|null" => respelled)))
native(value) = value isa Vector ? (isempty(value) ? Int[] : identity.(map(native, value))) : value
as_matrix(value) = value isa Vector{<:Vector} ? reduce(vcat, map(permutedims, value)) : value

function spelled(value)
    value === nothing && return "null"
    value isa Union{AbstractString,AbstractChar} &&
        return '"' * replace(string(value), r"[\x00-\x1f\"\\]" => c -> "\\u" * string(Int(c[1]), base=16, pad=4)) * '"'
    value isa Integer && return string(value)
    value isa Real && return isfinite(value) ? string(Float64(value)) : error("it holds $value")
    value isa AbstractMatrix && return spelled(collect(eachrow(value)))
    "[" * join([spelled(item) for item in value], ",") * "]"
end
reply(parts...) = (print("\0\1\2[", join(map(spelled, parts), ","), "]\n"); flush(stdout))

const BARE = "(unnamed)"
const statements = []  # each with the function that it belongs to, or ""
isexpr(code, heads...) = code isa Expr && code.head in heads

# What a statement defines: `f` for `f = ...`, `f(n) = ...` and `function f(n)`.
function bound_name(code)
    isexpr(code, :const, :global, :macrocall) && return bound_name(code.args[end])
    isexpr(code, :(=), :function) || return ""
    target = code.args[1]
    while isexpr(target, :call, :where, :(::))
        target = target.args[1]
    end
    target isa Symbol ? string(target) : ""
end

# The functions by name, the last defined first.
function load()
    found = []
    whole = Meta.parseall(chopprefix(read(path, String), "\ufeff"), filename=path)
    for statement in whole.args
        isexpr(statement, :error, :incomplete) && Core.eval(Main, statement)
    end
    for statement in whole.args, part in (isexpr(statement, :toplevel) ? statement.args : [statement])
        value, key = Core.eval(Main, part), bound_name(part)
        if !(value isa Function)
            key = ""
        elseif key == ""
            mentioned = findfirst(pair -> pair[2] === value, found)
            key = mentioned === nothing ? BARE : found[mentioned][1]
        end
        push!(statements, part => key)
        key == "" || pushfirst!(found, key => value)
    end
    found = unique(first, filter(pair -> name in ("", pair[1]), found))
    isempty(found) ? error("the entry defines no such function") : found
end

# The variables that a signature or the left of an assignment brings in.
function variables(code)
    code isa Symbol && return [code]
    isexpr(code, :kw, :(=), :(::), :where, :...) && return variables(code.args[1])
    isexpr(code, :call, :tuple, :parameters, :block) || return Symbol[]
    reduce(vcat, map(variables, code.args[(isexpr(code, :call) ? 2 : 1):end]), init=Symbol[])
end
is_function(code) = isexpr(code, :->, :function) || isexpr(code, :(=)) && isexpr(code.args[1], :call, :where)
function locals(code)
    code isa Expr && !is_function(code) || return Symbol[]
    reduce(vcat, map(locals, code.args), init=isexpr(code, :(=)) ? variables(code.args[1]) : Symbol[])
end

# Gathers the names that code uses, without parameters and locals; and the words of its strings.
function gather(code, hidden, names, words)
    code isa Symbol && !(code in hidden) && push!(names, string(code), chopprefix(string(code), "."))
    code isa String && union!(words, split(code, r"\W+"))
    isexpr(code, :.) && code.args[1] == :Main && push!(names, string(code.args[2].value))
    code isa Expr || return
    if is_function(code)
        hidden = [hidden; variables(code.args[1]); locals(code.args[end])]
    elseif isexpr(code, :for, :let, :generator)
        hidden = [hidden; locals(code)]
    end
    for part in code.args
        gather(part isa QuoteNode && !isexpr(code, :.) ? part.value : part, hidden, names, words)
    end
end

function listing(functions)
    uses = [(code, owner, Set{String}(), Set{String}()) for (code, owner) in statements]
    for (code, _, names, words) in uses
        gather(code, Symbol[], names, words)
    end
    evaluates = any(use -> "eval" in use[3], uses)
    rows = []
    for (key, value) in functions
        referrers = [other for (other, same) in functions if same === value]
        for (_, owner, names, words) in uses
            with_strings = owner == "" ? evaluates : "eval" in names
            (key in names || with_strings && key in words) && push!(referrers, owner)
        end
        push!(rows, (key, nothing, referrers))
    end
    rows
end

function call(functions, request)
    wanted = request["function"]
    result = get(Dict(functions), wanted, wanted in ("", BARE) ? functions[1][2] : nothing)
    result === nothing && return reply("unusable", "the entry defines no such function")
    values = map(native, request["arguments"])
    haskey(request, "variant") && (values = map(as_matrix, values))
    for group in (get(request, "curried", false) ? [Any[value] for value in values] : [values])
        result = Base.invokelatest(result, group...)
    end
    haskey(request, "take") && (result = Base.invokelatest(collect, Iterators.take(result, request["take"])))
    kind = result === nothing ? "none" : result isa AbstractSet ? "set" : "value"
    Base.invokelatest(reply, kind, result, result isa Bool ? result : nothing, haskey(request, "brief") ? nothing : values)
end

functions = try load() catch error; sprint(showerror, error) end
functions isa String || reply("loaded", nothing)
for line in eachline(fdio(3))
    request = parsed(line)
    try
        functions isa String ? reply("unusable", functions) :
        isempty(request) ? reply("functions", listing(functions)) : call(functions, request)
    catch error
        reply("crash", first(sprint(showerror, error), 2000))
    end
end
end
