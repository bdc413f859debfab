# Load a Tcl entry once, and call its proc for each request.
namespace export *
namespace eval golf {
    # Golfers rename commands, and an imported one keeps its name here.
    namespace import ::*
    lassign $::argv path name
    set ::argv {}
    set ::argc 0
    set defined {}
    set complaint "the entry defines no such proc"

    # A JSON array becomes a list, and an object a dictionary.
    proc parsed {line} {
        set outer {}
        set items {}
        foreach token [regexp -all -inline {"(?:\\.|[^"\\])*"|[][{}]|[^][{}",:\s]+} $line] {
            switch -- [string index $token 0] {
                \[ - \{ {
                    lappend outer $items
                    set items {}
                }
                \] - \} {
                    set items [linsert [lindex $outer end] end $items]
                    set outer [lrange $outer 0 end-1]
                }
                \" { lappend items [subst -nocommands -novariables [string range $token 1 end-1]] }
                default { lappend items [string map {true 1 false 0 null {}} $token] }
            }
        }
        lindex $items 0
    }

    set escapes {\\ \\\\ \" \\\"}
    for {set code 0} {$code < 32} {incr code} { lappend escapes [format %c $code] [format {\u%04x} $code] }
    proc quoted {text} {
        variable escapes
        return \"[string map $escapes $text]\"
    }
    proc listed {parts} { return \[[join $parts ,]\] }

    # Every value is text, so only how it was made says whether it is a list. A variant overrules that.
    proc spelled {value {variant ""}} {
        if {$variant eq "text result"} { return [quoted $value] }
        set made [::tcl::unsupported::representation $value]
        set is_list [regexp {^value is a list [^"]*no string representation$} $made]
        if {$variant eq "list result" && [string is list $value]} {
            return [listed [lmap item $value { quoted $item }]]
        }
        if {$is_list} { return [listed [lmap item $value { spelled $item }]] }
        set is_float [string match "value is a double *" $made]
        if {[regexp {^(0|-?[1-9][0-9]*)$} $value] || $is_float && [regexp {^-?[0-9]+\.[0-9]+$} $value]} {
            return $value
        }
        quoted $value
    }

    proc reply {kind args} {
        puts "\0\1\2[listed [list [quoted $kind] {*}$args]]"
        flush stdout
    }

    proc note_proc {command status args} {
        variable defined
        if {$status == 0} { set defined [linsert $defined 0 [list {*}$command]] }
    }

    # Whether the name stands where a command can start, or is handed to another command to call.
    proc mentions {script name} {
        set word [regsub -all {\W} $name {\\&}]
        regexp "(^|\[\[;\n\{\"\]|-command\\s)\\s*(::)?$word\(\[\]\\s;\}\"\\\\\]|$)" $script
    }

    proc is_definition {command} {
        variable defined
        expr {[regexp {^\s*proc\s} $command] || [string is list $command] && [list {*}$command] in $defined}
    }

    # The entry's top-level commands, but for comments and the definitions of procs.
    proc top_level {} {
        variable path
        set file [open $path]
        set found {}
        set command ""
        foreach piece [regexp -all -inline {[^;\n]*[;\n]} [string trimleft [read $file] \ufeff]\n] {
            append command $piece
            if {[regexp {^\s*#} $command]} {
                if {[string index $piece end] eq "\n"} { set command "" }
            } elseif {[info complete $command]} {
                if {![is_definition [string range $command 0 end-1]]} { lappend found $command }
                set command ""
            }
        }
        close $file
        join $found \n
    }

    proc listing {names} {
        set outside [top_level]
        listed [lmap name $names {
            set referrers [lmap other $names {
                if {![mentions [info body ::$other] $name]} continue
                quoted $other
            }]
            if {[mentions $outside $name]} { lappend referrers [quoted ""] }
            listed [list [quoted $name] null [listed $referrers]]
        }]
    }

    proc call {name request} {
        set command [linsert [dict get $request arguments] 0 ::$name]
        if {[dict exists $request curried]} { return [reply crash [quoted "a proc cannot be curried"]] }
        if {[catch { uplevel #0 $command } result]} { return [reply crash [quoted $result]] }
        set variant ""
        if {[dict exists $request variant]} { set variant [dict get $request variant] }
        set value [spelled $result $variant]
        if {$value eq {""} && $variant eq ""} { return [reply none null null] }
        if {[catch { if {$result} { set truth true } else { set truth false } }]} { set truth null }
        reply value $value $truth
    }

    proc serve {} {
        variable defined
        variable name
        variable complaint
        set names {}
        foreach definition $defined {
            set one [string trimleft [lindex $definition 1] :]
            if {$one ni $names && $name in [list "" $one] && ![catch { info body ::$one }]} { lappend names $one }
        }
        if {[llength $names]} { reply loaded null }
        set requests [open /dev/fd/3]
        while {[gets $requests line] >= 0} {
            set request [parsed $line]
            set wanted [lindex $names 0]
            if {[dict exists $request function] && [dict get $request function] ne ""} {
                set wanted [dict get $request function]
            }
            if {$wanted ni $names} {
                reply unusable [quoted $complaint]
            } elseif {![dict size $request]} {
                reply functions [listing $names]
            } else {
                call $wanted $request
            }
        }
    }

    trace add execution ::proc leave ::golf::note_proc
    if {[catch { uplevel #0 [list source $path] } error]} {
        set defined {}
        set complaint $error
    }
    serve
}
