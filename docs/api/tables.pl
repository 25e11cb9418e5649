# Turns the rows of operations.inc and events.inc into documented declarations, for filter.pl.
use strict;
use warnings;

sub read_file {
    my ($path) = @_;
    open my $file, '<', $path or die "cannot read $path: $!\n";
    local $/;
    return scalar <$file>;
}

# Splits `text` at the commas that are outside brackets and strings.
sub split_arguments {
    my ($text) = @_;
    my @arguments;
    push @arguments, $1 while $text =~ /\s*(("[^"]*"|[{(](?:(?2)|,)*[})]|[^,"{}()])+)/g;
    return @arguments;
}

# Returns the names in a row's list of slots, numbered where they repeat.
sub list_slot_names {
    my ($slots) = @_;
    my @names = map { /"([^"]*)"/ ? $1 : s/^(?:an?|with|of|at)_//r } split_arguments($slots =~ s/^\{|\}$//gr);
    my (%counts, %indexes);
    ++$counts{$_} for @names;
    return map { $counts{$_} > 1 ? $_ . ++$indexes{$_} : $_ } @names;
}

# Returns the English `template` as a sentence, in its positive form, with each slot as its name in italics.
sub format_english {
    my ($template, @slot_names) = @_;
    $template =~ s/<([^<>|]*)\|[^<>]*>/$1/g;
    $template =~ s/\{(its?)\}/$1/g;
    $template =~ s/(?<=:)(?=\{)|(?<=\})(?=\[\w)/ /g;
    $template =~ s/\{(\d+)\}/<em>$slot_names[$1]<\/em>/g;
    return ucfirst($template =~ tr/'//dr) . '.';
}

# Returns a hash for each row of the table `table_name`.
sub read_table {
    my ($table_name) = @_;
    my $text = read_file("include/beset/rules/$table_name.inc");
    my @rows;
    while ($text =~ m{(?:^// (text: .*)\n)?^BESET_(\w+)\(((?:.|\n +)*?)\)(?: +// (.*))?$}gm) {
        my ($macro, $remark) = ($2, $1 // $4);
        my ($name, @arguments) = split_arguments($3);
        my ($spelling, $english) = map { /^"/ ? s/"\s*"//gr =~ tr/"//dr : () } @arguments;
        my @slot_names = map { /^\{/ ? list_slot_names($_) : () } @arguments;
        my $comment = defined $english
            ? format_english($english, $macro eq 'EFFECT' ? 'subjects' : (), @slot_names) . " In a rule file: `$spelling`."
            : ucfirst($arguments[0]) . ". $remark";
        $comment .= " See `EventKind::$arguments[2]`." if $macro eq 'EVENT';
        push @rows, {macro => $macro, name => $name, arguments => \@arguments, slot_names => \@slot_names,
                     comment => $comment};
    }
    return @rows;
}

# Returns the declaration that `row` makes where `macro` is defined as `replacement`, if it makes one.
sub declare_row {
    my ($row, $macro, $replacement) = @_;
    return "$row->{name}," if $replacement =~ /^(?:op|event),$/;
    return if $row->{macro} ne $macro;
    return "inline constexpr $row->{arguments}[1] $row->{name};" if $macro eq 'VALUE';
    return if $macro ne 'EFFECT';
    my $parameters = join ', ', 'Subjects subjects', map { 'const Amount& ' . tr/-/_/r } @{$row->{slot_names}};
    return "constexpr Effect $row->{name}($parameters);";
}

# Replaces each #define that precedes the #include of a table with its declarations, on the line of the #include.
sub expand_tables {
    my ($text) = @_;
    return $text =~ s{^#define BESET_(\w+)\(.*?\) +((?:.*\\\n)*.*)\n#include <beset/rules/(\w+)\.inc>}{
        my ($macro, $replacement, $table_name) = ($1, $2, $3);
        "\n" x (1 + $replacement =~ tr/\n//) . join ' ', map {
            my $comment = $_->{comment};
            map { "/** $comment */ $_" } declare_row($_, $macro, $replacement)
        } read_table($table_name);
    }gmer;
}

# Returns the comment of the row whose word the `dsl` function in `code` builds; empty for any other declaration.
sub describe_word {
    my ($code) = @_;
    my ($op_name) = $code =~ /^(?:constexpr|template).*?\bOp::(\w+)/s or return '';
    my ($row) = grep { $_->{name} eq $op_name && $_->{macro} eq 'WORD' } read_table('operations');
    return $row ? $row->{comment} : '';
}

1;
