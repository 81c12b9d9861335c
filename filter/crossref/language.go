package crossref

import "github.com/djot2pandoc/djot2pandoc/internal/metavalue"

const english = "Figure,Figures|Table,Tables|Equation,Equations|Listing,Listings|Section,Sections|" +
	"Theorem,Theorems|Lemma,Lemmas|Corollary,Corollaries|Definition,Definitions|Example,Examples|Proposition,Propositions|Remark,Remarks|Exercise,Exercises|" +
	"Chapter,Chapters|Appendix,Appendices|Proof|and|List of Figures|List of Tables|:"

// translation returns the words for a BCP 47 tag, in the order of wordKeys, each
// with any plural after a comma.
//
//nolint:misspell // not English
func translation(tag string) (row string, known bool) {
	switch metavalue.Language(tag) {
	case "", "en":
		return english, true
	case "cs":
		return "Obrázek,Obrázky|Tabulka,Tabulky|Rovnice|Výpis,Výpisy|Oddíl,Oddíly|" +
			"Věta,Věty|Lemma,Lemmata|Důsledek,Důsledky|Definice|Příklad,Příklady|Tvrzení|Poznámka,Poznámky|Cvičení|" +
			"Kapitola,Kapitoly|Příloha,Přílohy|Důkaz|a|Seznam obrázků|Seznam tabulek|:", true
	case "da":
		return "Figur|Tabel|Ligning|Kodeeksempel|Afsnit|Sætning|Lemma|Korollar|Definition|Eksempel|Proposition|Bemærkning|Opgave|" +
			"Kapitel|Bilag|Bevis|og|Figurer|Tabeller|:", true
	case "de":
		return "Abbildung,Abbildungen|Tabelle,Tabellen|Gleichung,Gleichungen|Listing,Listings|Abschnitt,Abschnitte|" +
			"Satz,Sätze|Lemma,Lemmata|Korollar,Korollare|Definition,Definitionen|Beispiel,Beispiele|Proposition,Propositionen|Bemerkung,Bemerkungen|Aufgabe,Aufgaben|" +
			"Kapitel|Anhang,Anhänge|Beweis|und|Abbildungsverzeichnis|Tabellenverzeichnis|:", true
	case "es":
		return "Figura,Figuras|Tabla,Tablas|Ecuación,Ecuaciones|Listado,Listados|Sección,Secciones|" +
			"Teorema,Teoremas|Lema,Lemas|Corolario,Corolarios|Definición,Definiciones|Ejemplo,Ejemplos|Proposición,Proposiciones|Observación,Observaciones|Ejercicio,Ejercicios|" +
			"Capítulo,Capítulos|Apéndice,Apéndices|Demostración|y|Índice de figuras|Índice de tablas|:", true
	case "fr":
		return "Figure,Figures|Tableau,Tableaux|Équation,Équations|Listing,Listings|Section,Sections|" +
			"Théorème,Théorèmes|Lemme,Lemmes|Corollaire,Corollaires|Définition,Définitions|Exemple,Exemples|Proposition,Propositions|Remarque,Remarques|Exercice,Exercices|" +
			"Chapitre,Chapitres|Annexe,Annexes|Démonstration|et|Table des figures|Liste des tableaux|\u00a0:", true
	case "it":
		return "Figura,Figure|Tabella,Tabelle|Equazione,Equazioni|Listato,Listati|Sezione,Sezioni|" +
			"Teorema,Teoremi|Lemma,Lemmi|Corollario,Corollari|Definizione,Definizioni|Esempio,Esempi|Proposizione,Proposizioni|Osservazione,Osservazioni|Esercizio,Esercizi|" +
			"Capitolo,Capitoli|Appendice,Appendici|Dimostrazione|e|Elenco delle figure|Elenco delle tabelle|:", true
	case "ja":
		return "図|表|式|リスト|節|定理|補題|系|定義|例|命題|注意|演習|章|付録|証明|と|図目次|表目次|:", true
	case "ko":
		return "그림|표|식|코드|절|정리|보조정리|따름정리|정의|예|명제|참고|연습문제|장|부록|증명|및|그림 목차|표 목차|:", true
	case "nb", "no":
		return "Figur|Tabell|Ligning|Kodeeksempel|Avsnitt|Teorem|Lemma|Korollar|Definisjon|Eksempel|Proposisjon|Bemerkning|Oppgave|" +
			"Kapittel|Tillegg|Bevis|og|Figurer|Tabeller|:", true
	case "nl":
		return "Figuur,Figuren|Tabel,Tabellen|Vergelijking,Vergelijkingen|Listing,Listings|Paragraaf,Paragrafen|" +
			"Stelling,Stellingen|Lemma,Lemma’s|Gevolg,Gevolgen|Definitie,Definities|Voorbeeld,Voorbeelden|Propositie,Proposities|Opmerking,Opmerkingen|Opgave,Opgaven|" +
			"Hoofdstuk,Hoofdstukken|Bijlage,Bijlagen|Bewijs|en|Lijst van figuren|Lijst van tabellen|:", true
	case "pl":
		return "Rysunek,Rysunki|Tabela,Tabele|Równanie,Równania|Listing,Listingi|Sekcja,Sekcje|" +
			"Twierdzenie,Twierdzenia|Lemat,Lematy|Wniosek,Wnioski|Definicja,Definicje|Przykład,Przykłady|Stwierdzenie,Stwierdzenia|Uwaga,Uwagi|Ćwiczenie,Ćwiczenia|" +
			"Rozdział,Rozdziały|Dodatek,Dodatki|Dowód|i|Spis rysunków|Spis tabel|:", true
	case "pt":
		return "Figura,Figuras|Tabela,Tabelas|Equação,Equações|Listagem,Listagens|Seção,Seções|" +
			"Teorema,Teoremas|Lema,Lemas|Corolário,Corolários|Definição,Definições|Exemplo,Exemplos|Proposição,Proposições|Observação,Observações|Exercício,Exercícios|" +
			"Capítulo,Capítulos|Apêndice,Apêndices|Demonstração|e|Lista de figuras|Lista de tabelas|:", true
	case "ru":
		return "Рисунок,Рисунки|Таблица,Таблицы|Уравнение,Уравнения|Листинг,Листинги|Раздел,Разделы|" +
			"Теорема,Теоремы|Лемма,Леммы|Следствие,Следствия|Определение,Определения|Пример,Примеры|Предложение,Предложения|Замечание,Замечания|Упражнение,Упражнения|" +
			"Глава,Главы|Приложение,Приложения|Доказательство|и|Список иллюстраций|Список таблиц|:", true
	case "sv":
		return "Figur|Tabell|Ekvation|Kodexempel|Avsnitt|Sats|Lemma|Följdsats|Definition|Exempel|Proposition|Anmärkning|Övning|" +
			"Kapitel|Bilaga|Bevis|och|Figurer|Tabeller|:", true
	case "tr":
		return "Şekil|Tablo|Denklem|Liste|Kısım|Teorem|Önsav|Sonuç|Tanım|Örnek|Önerme|Not|Alıştırma|" +
			"Bölüm|Ek|Kanıt|ve|Şekil Listesi|Tablo Listesi|:", true
	case "uk":
		return "Рисунок,Рисунки|Таблиця,Таблиці|Рівняння|Лістинг,Лістинги|Підрозділ,Підрозділи|" +
			"Теорема,Теореми|Лема,Леми|Наслідок,Наслідки|Означення|Приклад,Приклади|Твердження|Зауваження|Вправа,Вправи|" +
			"Розділ,Розділи|Додаток,Додатки|Доведення|і|Перелік ілюстрацій|Перелік таблиць|:", true
	case "zh-hant":
		return "圖|表|式|程式碼|節|定理|引理|推論|定義|例|命題|註|習題|章|附錄|證明|和|圖目錄|表目錄|:", true
	case "zh":
		return "图|表|式|代码|节|定理|引理|推论|定义|例|命题|注|习题|章|附录|证明|和|插图目录|表格目录|:", true
	}
	return english, false
}
